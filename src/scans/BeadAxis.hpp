// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Cloud.hpp"

namespace meltTrack
{

// Turns points about the vertical, so that the raised ones among them run along the second axis.
// Both clouds are turned.
void turnToBead(Cloud& cloud, Cloud& raised);

} // namespace meltTrack
