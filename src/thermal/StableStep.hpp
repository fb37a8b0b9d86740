// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

namespace meltTrack
{

// The longest explicit step (s) that makes no new maxima and follows the beam closely.
double stableStep(const Part& part);

} // namespace meltTrack
