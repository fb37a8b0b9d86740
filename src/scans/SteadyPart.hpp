// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/ShapeFit.hpp"

#include <optional>

namespace meltTrack
{

// Averages a bead without its start and end, slice by slice: each is levelled on the plate beside
// it and centred. The cloud is turned to the bead, of which `rough` is a first estimate. `trim` is
// the share of its length to leave out at each end; without it, the ends are found.
ScannedBead averageSteadyPart(const Cloud& cloud, const PlacedBead& rough,
                              std::optional<double> trim);

} // namespace meltTrack
