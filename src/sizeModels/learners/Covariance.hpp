// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Algebra.hpp"

namespace meltTrack
{

// trend² (1 + x·x') + curve² Matérn(x, x'), and noise² on each observation.
struct Covariance
{
    // Where each stands in `logs`. One length follows for each input.
    enum Parameter
    {
        trend,
        curve,
        noise,
        firstLength
    };

    double variance(Parameter parameter) const { return std::exp(2 * logs[parameter]); }

    // Keeps matrices of noise-free data positive definite.
    double noiseVariance() const
    {
        return variance(noise) + 1e-9 * (variance(trend) + variance(curve));
    }

    // In the units in which the Matérn function takes distances.
    Dense stretched(const Dense& points) const;

    Dense between(const Dense& some, const Dense& others) const;

    // Among the means of some observations at each point.
    Dense among(const Dense& points, const Eigen::VectorXd& counts) const;

    // Of one observation at each point.
    Eigen::VectorXd ownAt(const Dense& points) const;

    std::vector<double> logs;
};

// The distinct settings of some samples, which is all that a Gaussian process needs of them.
struct SettingMeans
{
    Dense points;
    Eigen::VectorXd counts;
    Eigen::VectorXd means;
    double scatter = 0; // the sum of squares about those means
};

// Normal in the logarithms.
struct CovariancePrior
{
    std::vector<double> centres;
    std::vector<double> spreads;
};

Covariance likeliestCovariance(const SettingMeans& data, const CovariancePrior& prior);

// Draws from the posterior, by Metropolis steps from the likeliest.
std::vector<Covariance> drawCovariances(const SettingMeans& data, const CovariancePrior& prior,
                                        int count, std::uint64_t seed);

} // namespace meltTrack
