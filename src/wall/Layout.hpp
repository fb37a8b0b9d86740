// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/beads/Bead.hpp"

#include <span>
#include <string>

namespace meltTrack
{

// Layers of parallel beads along x, centred on y = 0 and standing on z = 0. Lengths are in metres.
struct Layout
{
    // With as many layers as reach a height.
    Layout(const Bead& laid, int beadsPerLayer, double targetHeight);

    // From toe to toe, and of the flat top that the metal would make.
    double width() const { return bead.width + (beads - 1) * hatch; }
    double height() const { return layers * layerHeight; }

    double crest() const { return (layers - 1) * layerHeight + bead.height; }
    int passes() const { return beads * layers; }

    // Each pass runs between x = from and x = to, against the one before. `dwells` has the
    // seconds to wait before each.
    std::string gcode(double from, double to, double speed, std::span<const double> dwells) const;

    Bead bead;
    int beads; // in a layer
    double hatch;
    double layerHeight;
    int layers;
};

} // namespace meltTrack
