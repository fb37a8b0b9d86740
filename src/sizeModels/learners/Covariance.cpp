// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Covariance.hpp"

#include "fit/Random.hpp"
#include "sizeModels/learners/Kernels.hpp"

#include <numeric>

namespace meltTrack
{

namespace
{

// The slopes of minus the log likelihood of the means, given K⁻¹ - ww' with w = K⁻¹ means.
std::vector<double> slopesOf(const Covariance& covariance, const SettingMeans& data,
                             const Dense& pull)
{
    const Dense points = covariance.stretched(data.points);
    std::vector<double> slopes(covariance.logs.size());
    const double curve = covariance.variance(Covariance::curve);
    for (Eigen::Index i = 0; i < points.rows(); ++i)
    {
        for (Eigen::Index j = 0; j < i; ++j)
        {
            const double s = (points.row(i) - points.row(j)).norm();
            const double fall = pull(i, j) * curve * std::exp(-s);
            slopes[Covariance::curve] += 2 * fall * (1 + s + s * s / 3);
            for (Eigen::Index axis = 0; axis < points.cols(); ++axis)
            {
                const double gap = points(i, axis) - points(j, axis);
                slopes[Covariance::firstLength + axis] += fall * (1 + s) / 3 * gap * gap;
            }
        }
    }
    slopes[Covariance::curve] += curve * pull.trace();
    slopes[Covariance::trend] =
        covariance.variance(Covariance::trend) *
        (pull.sum() + times(pull, data.points).cwiseProduct(data.points).sum());
    slopes[Covariance::noise] =
        covariance.variance(Covariance::noise) * pull.diagonal().cwiseQuotient(data.counts).sum();
    return slopes;
}

using Blocks = std::vector<SettingMeans>;

// Halves the settings across their widest input until each block is small. Blocks count as
// independent, so that a likelihood's cost grows with the settings and not with their cube.
void addBlocks(const SettingMeans& data, Blocks& blocks)
{
    constexpr Eigen::Index largestBlock = 125;
    if (data.points.rows() <= largestBlock)
    {
        blocks.push_back(data);
        return;
    }
    Eigen::Index axis = 0;
    (data.points.rowwise() - data.points.colwise().mean()).colwise().squaredNorm().maxCoeff(&axis);
    std::vector<Eigen::Index> order(data.points.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Eigen::Index row) { return data.points(row, axis); });
    const auto middle = order.begin() + std::ssize(order) / 2;
    for (const auto& rows : {std::vector(order.begin(), middle), std::vector(middle, order.end())})
    {
        addBlocks({data.points(rows, Eigen::placeholders::all), data.counts(rows), data.means(rows),
                   data.scatter / 2}, // only the blocks' sum matters
                  blocks);
    }
}

// Minus the log of the posterior density.
double surprise(const Covariance& covariance, const Blocks& blocks, const CovariancePrior& prior,
                Eigen::VectorXd* slopes = nullptr)
{
    const double noise = covariance.noiseVariance();
    const Eigen::VectorXd scores = (asVector(covariance.logs) - asVector(prior.centres))
                                       .cwiseQuotient(asVector(prior.spreads));
    if (slopes != nullptr)
    {
        *slopes = scores.cwiseQuotient(asVector(prior.spreads));
    }
    double sum = 0;
    for (const SettingMeans& data : blocks)
    {
        const Factor factor(covariance.among(data.points, data.counts));
        if (!factor.isSound())
        {
            return INFINITY;
        }
        const Eigen::VectorXd weights = factor.solve(data.means);
        const double repeats = data.counts.sum() - static_cast<double>(data.counts.size());
        if (slopes != nullptr)
        {
            Dense pull = factor.inverse();
            pull.noalias() -= weights * weights.transpose();
            *slopes += asVector(slopesOf(covariance, data, pull));
            (*slopes)[Covariance::noise] +=
                (repeats - data.scatter / noise) * covariance.variance(Covariance::noise) / noise;
        }
        sum += weights.dot(data.means) + factor.logDeterminant() + repeats * std::log(noise) +
               data.scatter / noise;
    }
    return (sum + scores.squaredNorm()) / 2;
}

} // namespace

Dense Covariance::stretched(const Dense& points) const
{
    const Eigen::VectorXd factors =
        std::sqrt(5.0) * (-asVector(logs).tail(points.cols())).array().exp();
    return points * factors.asDiagonal();
}

Dense Covariance::between(const Dense& some, const Dense& others) const
{
    Dense result = times(some, others.transpose());
    result.array() = variance(trend) * (1 + result.array());
    const Dense centres = stretched(some);
    const Dense coordinates = stretched(others).transpose();
    const double height = variance(curve);
    for (Eigen::Index row = 0; row < result.rows(); ++row)
    {
        addMatern({&centres(row, 0), static_cast<std::size_t>(centres.cols())}, coordinates.data(),
                  height, {&result(row, 0), static_cast<std::size_t>(result.cols())});
    }
    return result;
}

Dense Covariance::among(const Dense& points, const Eigen::VectorXd& counts) const
{
    Dense result = between(points, points);
    result.diagonal() += noiseVariance() * counts.cwiseInverse();
    return result;
}

Eigen::VectorXd Covariance::ownAt(const Dense& points) const
{
    return variance(trend) * (1 + points.rowwise().squaredNorm().array()) + variance(curve) +
           noiseVariance();
}

// BFGS, with steps short enough not to leap into another valley.
Covariance likeliestCovariance(const SettingMeans& data, const CovariancePrior& prior)
{
    Blocks blocks;
    addBlocks(data, blocks);
    Covariance best{prior.centres};
    Eigen::VectorXd slopes;
    double least = surprise(best, blocks, prior, &slopes);
    Dense inverseCurvature =
        Dense::Identity(slopes.size(), slopes.size()) / std::sqrt(data.counts.sum());
    double share = 1;
    for (int trial = 0; trial < 80 && share > 1e-3; ++trial)
    {
        Eigen::VectorXd move = -inverseCurvature * slopes;
        if (-move.dot(slopes) < 2e-3)
        {
            break;
        }
        move *= share / std::max(1.0, move.cwiseAbs().maxCoeff());
        const Covariance next{asList(asVector(best.logs) + move)};
        Eigen::VectorXd nextSlopes;
        const double value = surprise(next, blocks, prior, &nextSlopes);
        if (!(value < least))
        {
            share /= 3;
            continue;
        }
        const Eigen::VectorXd change = nextSlopes - slopes;
        if (const double bend = change.dot(move); bend > 1e-12)
        {
            const Eigen::VectorXd mapped = inverseCurvature * change;
            const Eigen::VectorXd arm =
                ((1 + change.dot(mapped) / bend) / 2 * move - mapped) / bend;
            inverseCurvature.noalias() += arm * move.transpose();
            inverseCurvature.noalias() += move * arm.transpose();
        }
        best = next;
        least = value;
        slopes = nextSlopes;
        share = 1;
    }
    return best;
}

std::vector<Covariance> drawCovariances(const SettingMeans& data, const CovariancePrior& prior,
                                        int count, std::uint64_t seed)
{
    constexpr std::size_t sweepsBetweenDraws = 8;
    const Blocks blocks{data};
    Random random(seed);
    Covariance state = likeliestCovariance(data, prior);
    double value = surprise(state, blocks, prior);
    std::vector<Covariance> draws(count);
    for (Covariance& draw : draws)
    {
        for (std::size_t step = 0; step < sweepsBetweenDraws * state.logs.size(); ++step)
        {
            const std::size_t i = step % state.logs.size();
            Covariance next = state;
            const double reach = 1.5 * prior.spreads[i] * random.uniform();
            next.logs[i] += reach * random.normal();
            if (const double other = surprise(next, blocks, prior);
                std::log(random.uniform()) < value - other)
            {
                state = next;
                value = other;
            }
        }
        draw = state;
    }
    return draws;
}

} // namespace meltTrack
