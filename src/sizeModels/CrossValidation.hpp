// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Folds.hpp"
#include "sizeModels/Scores.hpp"
#include "sizeModels/SizeModel.hpp"

namespace meltTrack
{

// Each row as a model predicts it that was fitted, choices and all, to the other folds. Simulated
// rows help every fit, and are never predicted. `foldsOf(data.inputs)` gives the usual folds.
Forecast crossValidate(const Dataset& data, const std::vector<int>& folds,
                       const FitSettings& settings = {}, const Dataset* simulated = nullptr);

// The same for the probability of balling, by plain logistic regression.
std::vector<double> crossValidateLogistic(const Dataset& data, const std::vector<int>& folds);

// One output's scores. Unmelted rows count in none of them.
struct OutputScores
{
    OutputScores(const Dataset& data, const Forecast& unseen, std::size_t output);

    Score all;
    Score interpolation;
    Score extrapolation;
};

// How well an output's unmelted rows were told from the others.
ChanceScore unmeltedScore(const Dataset& data, const Forecast& unseen, std::size_t output);

} // namespace meltTrack
