// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Model.hpp"
#include "thermal/Labels.hpp"

namespace meltTrack
{

struct TrainingOptions
{
    int steps = 20000;
    int batch = 384; // stencils in each step
    int width = 64;
    int hiddenLayers = 3;
    double learningRate = 3e-3;
    double labelWeight = 30;
    int seed = 0;
    int threads = 2; // fixed, not the machine's count, because it shapes the random draws
};

struct LabelledCase
{
    std::vector<double> values; // of the window's parameters
    std::vector<Label> labels;
};

// Fails if the window does not fit the mesh, or if the loss stops being a number.
Model train(const ProcessWindow& window, const Domain& domain,
            const std::vector<LabelledCase>& labelled, const TrainingOptions& options);

} // namespace meltTrack
