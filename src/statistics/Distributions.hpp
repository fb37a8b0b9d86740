// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace meltTrack
{

// The chance that Fisher's F exceeds a ratio; a two-sided t test is that of t squared with one
// degree above. NaN if the ratio is, or if there are no degrees of freedom.
double chanceOfLargerF(double ratio, double degreesAbove, double degreesBelow);

} // namespace meltTrack
