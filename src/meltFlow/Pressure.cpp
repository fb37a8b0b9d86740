// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Pressure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace meltTrack
{

namespace
{

inline double weighted(const std::array<float, 3>& weights, const std::array<int, 3>& cells,
                       const std::vector<double>& values)
{
    // The neighbour along x comes last, since a sweep has only just found its value.
    return weights[2] * values[cells[2]] + weights[1] * values[cells[1]] +
           weights[0] * values[cells[0]];
}

} // namespace

void PressureSystem::reset(std::size_t cellCount)
{
    rows_.assign(cellCount + 1, {});
    for (std::vector<double>* values :
         {&diagonal, &source, &solution, &inversePivot_, &residual_, &direction_, &work_})
    {
        values->assign(cellCount + 1, 0);
    }
}

void PressureSystem::factorise()
{
    // Of the dropped terms. All of them would keep row sums, but can bring a pivot near zero.
    constexpr double compensated = 0.95;
    for (std::size_t i = 1; i < rows_.size(); ++i)
    {
        double pivot = diagonal[i];
        for (int axis = 0; axis < 3; ++axis)
        {
            const int lower = rows_[i].lower[axis];
            const double weight = rows_[i].toLower[axis];
            const auto& [x, y, z] = rows_[lower].toUpper;
            pivot -= weight * (weight + compensated * (x + y + z - weight)) * inversePivot_[lower];
        }
        inversePivot_[i] = 1 / (pivot < 0.2 * diagonal[i] ? diagonal[i] : pivot);
    }
}

// Into the work array. Returns its product with the residual.
double PressureSystem::precondition()
{
    for (std::size_t i = 1; i < rows_.size(); ++i)
    {
        work_[i] =
            (residual_[i] + weighted(rows_[i].toLower, rows_[i].lower, work_)) * inversePivot_[i];
    }
    double product = 0;
    for (std::size_t i = rows_.size() - 1; i > 0; --i)
    {
        work_[i] += weighted(rows_[i].toUpper, rows_[i].upper, work_) * inversePivot_[i];
        product += work_[i] * residual_[i];
    }
    return product;
}

// Into the work array. Returns its product with the values.
double PressureSystem::multiply(const std::vector<double>& values)
{
    double product = 0;
    for (std::size_t i = 1; i < rows_.size(); ++i)
    {
        const Row& row = rows_[i];
        work_[i] = diagonal[i] * values[i] - weighted(row.toLower, row.lower, values) -
                   weighted(row.toUpper, row.upper, values);
        product += work_[i] * values[i];
    }
    return product;
}

int PressureSystem::solve(double tolerance)
{
    const auto reduceResidual = [&](double factor)
    {
        bool isLarge = false;
        for (std::size_t i = 1; i < rows_.size(); ++i)
        {
            residual_[i] -= factor * work_[i];
            isLarge |= std::abs(residual_[i]) > tolerance;
        }
        return isLarge;
    };
    multiply(solution);
    residual_ = source;
    bool goesOn = reduceResidual(1);
    if (goesOn)
    {
        factorise();
    }

    // What is left after that shows as over- or underfilled cells, which the next step evens out.
    constexpr int mostIterations = 200;
    int iteration = 0;
    for (double last = 1; goesOn && iteration < mostIterations; ++iteration)
    {
        const double product = precondition();
        const double kept = product / std::exchange(last, product);
        std::ranges::transform(work_, direction_, direction_.begin(),
                               [&](double fresh, double old) { return fresh + kept * old; });
        const double length = product / multiply(direction_);
        std::ranges::transform(solution, direction_, solution.begin(),
                               [&](double value, double way) { return value + length * way; });
        goesOn = reduceResidual(length);
    }
    return iteration;
}

} // namespace meltTrack
