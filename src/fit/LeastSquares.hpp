// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace meltTrack
{

// The misfits at some values, each of which lies between 0 and 1.
using Misfits = std::function<std::vector<double>(std::span<const double>)>;

using Matrix = std::vector<std::vector<double>>;

// The same at several sets of values, which can then be worked out side by side.
using ManyMisfits = std::function<Matrix(const Matrix&)>;

struct Fit
{
    std::vector<double> values;
    std::vector<double> misfits;

    // Taking the misfits for independent noise. Infinite where they do not pin a value down.
    std::vector<double> standardErrors;

    // Of the values, if the misfits had a variance of 1. Huge in directions that they do not feel.
    Matrix unitCovariance{};
};

struct FitOptions
{
    double probe = 0.01;        // the step of the finite differences
    double enough = 0;          // stop once no misfit is larger
    double smallestMove = 1e-4; // or once the values change by less
    double smallestGain = 0;    // or once a move promises less, in mean squares of the misfits
};

// The least sum of squares within the bounds, near a start (Levenberg-Marquardt). With fewer
// misfits than values, it is a solution close to the start.
Fit leastSquares(const Misfits& misfits, std::vector<double> start, const FitOptions& options = {});

Fit leastSquaresOfMany(const ManyMisfits& misfits, std::vector<double> start,
                       const FitOptions& options);

double sumOfSquares(std::span<const double> values);

} // namespace meltTrack
