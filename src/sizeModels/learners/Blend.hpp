// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// A weighted sum, with the variances of the first member.
SharedRegressor blendOf(std::vector<SharedRegressor> members, std::vector<double> weights);
SharedRegressor readBlend(const Entries& stored, std::size_t inputs);

struct Candidate
{
    std::string name;
    Learned learned;
    double prior; // its Dirichlet parameter: the larger, the more weight it has without evidence
};

// Bayesian stacking: the mean of all weightings, each counted by how well it predicts held-out
// settings. Few rows leave the weights near their prior; many pick the best mixture.
Learned stack(const std::vector<Candidate>& candidates, const Samples& samples);

} // namespace meltTrack
