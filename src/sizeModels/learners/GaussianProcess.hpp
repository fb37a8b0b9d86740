// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"
#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// What is expected before the data are seen, in the scaled output's units.
struct ProcessOptions
{
    double trend = 0.6; // the slope along each input
    double curve = 0.4; // the departure from a plane
    double noise = 0.2;

    // Whether small tables average over the covariances that they leave plausible.
    bool averages = true;
    std::uint64_t seed = 1;
    std::size_t mostAnchors = FitSettings{}.mostAnchors;
};

// A Gaussian process about a plane. Of more settings than `mostAnchors` it keeps that many.
Learned learnGaussianProcess(const Samples& samples, const ProcessOptions& options);
SharedRegressor readGaussianProcess(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
