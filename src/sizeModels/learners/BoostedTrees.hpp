// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// Gradient boosting with small trees. They follow steps, such as the onset of a keyhole, that the
// smooth learners round off.
Learned learnBoostedTrees(const Samples& samples, std::uint64_t seed);
SharedRegressor readBoostedTrees(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
