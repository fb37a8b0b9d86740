// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/LeastSquares.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numeric>

namespace meltTrack
{

namespace
{

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int mostIterations = 40;

Eigen::Map<const VectorXd> asVector(const std::vector<double>& values)
{
    return {values.data(), std::ssize(values)};
}

MatrixXd jacobian(const ManyMisfits& misfits, const Fit& at, double probe)
{
    Matrix moved(at.values.size(), at.values);
    for (std::size_t i = 0; i < moved.size(); ++i)
    {
        moved[i][i] += moved[i][i] < 0.5 ? probe : -probe;
    }
    const Matrix found = misfits(moved);
    MatrixXd slopes(at.misfits.size(), at.values.size());
    for (int i = 0; i < slopes.cols(); ++i)
    {
        slopes.col(i) = (asVector(found[i]) - asVector(at.misfits)) / (moved[i][i] - at.values[i]);
    }
    return slopes;
}

// Values that press against a bound stay there, and leave the move to the others.
std::vector<double> dampedMove(MatrixXd slopes, const Fit& at, double damping)
{
    const VectorXd uphill = slopes.transpose() * asVector(at.misfits);
    for (int i = 0; i < slopes.cols(); ++i)
    {
        if (at.values[i] == (uphill[i] > 0 ? 0 : 1))
        {
            slopes.col(i).setZero();
        }
    }
    MatrixXd normal = slopes.transpose() * slopes;
    normal.diagonal().array() += damping * normal.trace();
    const VectorXd moved =
        (asVector(at.values) - normal.ldlt().solve(slopes.transpose() * asVector(at.misfits)))
            .cwiseMax(0)
            .cwiseMin(1);
    return {moved.begin(), moved.end()};
}

std::vector<double> standardErrors(const MatrixXd& slopes, const Fit& fit)
{
    std::vector<double> errors(slopes.cols(), std::numeric_limits<double>::infinity());
    const Eigen::LLT<MatrixXd> normal(slopes.transpose() * slopes);
    if (slopes.rows() > slopes.cols() && normal.info() == Eigen::Success)
    {
        const double variance =
            sumOfSquares(fit.misfits) / static_cast<double>(slopes.rows() - slopes.cols());
        const MatrixXd inverse = normal.solve(MatrixXd::Identity(slopes.cols(), slopes.cols()));
        VectorXd::Map(errors.data(), slopes.cols()) = (variance * inverse.diagonal()).cwiseSqrt();
    }
    return errors;
}

Matrix unitCovariance(const MatrixXd& slopes)
{
    MatrixXd normal = slopes.transpose() * slopes;
    normal.diagonal().array() += 1e-10 * normal.trace() + 1e-12;
    const MatrixXd inverse = normal.llt().solve(MatrixXd::Identity(slopes.cols(), slopes.cols()));
    Matrix rows;
    for (const auto& row : inverse.rowwise())
    {
        rows.emplace_back(row.begin(), row.end());
    }
    return rows;
}

} // namespace

double sumOfSquares(std::span<const double> values)
{
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

Fit leastSquares(const Misfits& misfits, std::vector<double> start, const FitOptions& options)
{
    const auto oneByOne = [&](const Matrix& sets)
    {
        Matrix found(sets.size());
        std::ranges::transform(sets, found.begin(), misfits);
        return found;
    };
    return leastSquaresOfMany(oneByOne, std::move(start), options);
}

Fit leastSquaresOfMany(const ManyMisfits& misfits, std::vector<double> start,
                       const FitOptions& options)
{
    Fit best{std::move(start), {}, {}};
    best.misfits = misfits({best.values}).front();
    if (best.values.empty())
    {
        return best;
    }
    MatrixXd slopes = jacobian(misfits, best, options.probe);
    double damping = 1e-4;
    for (int iteration = 0; iteration < mostIterations; ++iteration)
    {
        Fit trial{dampedMove(slopes, best, damping), {}, {}};
        const VectorXd move = asVector(trial.values) - asVector(best.values);
        const double squares = sumOfSquares(best.misfits);
        const double gain = squares - (asVector(best.misfits) + slopes * move).squaredNorm();
        if (move.norm() < options.smallestMove ||
            std::abs(gain) * static_cast<double>(slopes.rows()) < options.smallestGain * squares)
        {
            break;
        }
        trial.misfits = misfits({trial.values}).front();
        if (!(sumOfSquares(trial.misfits) < squares))
        {
            damping *= 10;
            continue;
        }
        best = trial;
        if (asVector(best.misfits).lpNorm<Eigen::Infinity>() <= options.enough)
        {
            break;
        }
        damping /= 10;
        slopes = jacobian(misfits, best, options.probe);
    }
    best.standardErrors = standardErrors(slopes, best);
    best.unitCovariance = unitCovariance(slopes);
    return best;
}

} // namespace meltTrack
