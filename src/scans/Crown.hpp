// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Section.hpp"

namespace meltTrack
{

// Averages profile lines over the top of a wall, with no plate in view. The lines are laid on each
// other at their tops, and up is the side to which they bulge. The section stands on the chord
// across the width that half of them show. `trim` is the share of lines to leave out at each end.
ScannedBead averageCrown(const Cloud& lines, double trim);

} // namespace meltTrack
