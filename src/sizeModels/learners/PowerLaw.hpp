// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// Least squares on a plane, which is a power law where the scales are logarithmic. Its variances
// are 1 plus a point's leverage.
Learned learnPowerLaw(const Samples& samples);

// The same with Huber's loss, so that a wild row does not tilt it. It has no variances.
Learned learnRobustPowerLaw(const Samples& samples, std::uint64_t seed);

SharedRegressor readPowerLaw(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
