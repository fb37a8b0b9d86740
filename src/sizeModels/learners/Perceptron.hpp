// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"
#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// ReLU networks, one for each fold, trained in small batches at a falling rate.
Learned learnPerceptron(const Samples& samples, const FitSettings& settings);

// One layer of growing width, then more and more layers.
std::vector<std::vector<int>> perceptronLayouts();

} // namespace meltTrack
