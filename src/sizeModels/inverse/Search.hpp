// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/SizeModel.hpp"

namespace meltTrack
{

using Bounds = std::vector<std::array<double, 2>>;

// What is asked of a model. NaN leaves an input free, or an output without a target.
struct Wish
{
    std::vector<double> inputs;
    std::vector<double> targets;
};

struct SearchSpace
{
    // Within the model's data, with nothing to maximise or minimise.
    explicit SearchSpace(const SizeModel& model);

    Bounds bounds;
    std::vector<int> directions; // for each output: 1 maximises it, and -1 minimises it
    double tolerance = 0.02;     // the share by which a target may be missed
};

struct Solutions
{
    std::vector<double> best; // NaN where the wish has a target that no size can have
    Matrix meeting;           // all that were found within the tolerance; empty if none is
};

// Searches the forward model. Targets come first. Among the settings that meet them, the best is
// the best compromise between the directions, or without any, the one that the model is surest of.
Solutions findSettings(const SizeModel& model, const SearchSpace& space, const Wish& wish);

} // namespace meltTrack
