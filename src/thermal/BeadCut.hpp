// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Source.hpp"

namespace meltTrack
{

// The bead laid so far, in the source's track coordinates. Empty if it lays none.
Box beadOutline(const Source& source, double time);

// The height of the bead's top, moved onto a plane of the mesh if only rounding parts the two.
double beadTop(const Source& source, const std::vector<double>& planes);

// The part of an outline within a cell above the plate, for any direction of travel.
Metal cutBead(const Box& outline, const Source& source, const Box& cell);

} // namespace meltTrack
