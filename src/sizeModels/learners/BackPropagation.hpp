// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"
#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// A tansig network, trained on all rows at once by gradient descent with momentum. For psoBp it
// starts from the best weights that a particle swarm finds.
Learned learnBackPropagation(const Samples& samples, const FitSettings& settings);

// One layer of sqrt(inputs + 1) + a units, for a from 1 to 10.
std::vector<std::vector<int>> backPropagationLayouts(std::size_t inputs);

} // namespace meltTrack
