// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "scans/Cloud.hpp"

namespace meltTrack
{

using Triangle = std::array<std::array<float, 3>, 3>;

// ASCII or binary, whatever the header says.
std::vector<Triangle> readStl(const Path& file);

// The corners, which a scanner measured, and points spread over triangles that are too long for
// their corners to show the surface. Long slivers may be spikes that lead to stray corners.
Cloud surfacePoints(const std::vector<Triangle>& triangles, bool withSlivers);

} // namespace meltTrack
