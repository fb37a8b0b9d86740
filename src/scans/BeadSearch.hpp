// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/PointTable.hpp"
#include "scans/ShapeFit.hpp"
#include "scans/Stl.hpp"

#include <optional>

namespace meltTrack
{

struct ScanOptions
{
    PointColumns columns{};
    bool isCrown = false;
    std::optional<double> trim{}; // the share of the length to leave out at each end
};

struct BeadProfile
{
    // The best shape's root mean square error, as a share of its height.
    double misfit() const { return std::sqrt(fits[0].mse) / fits[0].best.bead.height; }

    ScannedBead scanned;
    std::vector<ShapeFit> fits; // best first
};

// Fails, with the reason, rather than give something that is not one bead.
BeadProfile findBead(const ScannedPoints& points, const ScanOptions& options);

BeadProfile findBead(const std::vector<Triangle>& triangles, const ScanOptions& options);

// The same for an STL file or a table.
BeadProfile profileOfScan(const Path& scan, const ScanOptions& options);

} // namespace meltTrack
