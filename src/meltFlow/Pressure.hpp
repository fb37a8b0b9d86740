// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <array>
#include <vector>

namespace meltTrack
{

// A symmetric seven-point system on some cells, which are numbered from 1 in the grid's order.
// Number 0 stands for no cell.
class PressureSystem
{
public:
    struct Row
    {
        std::array<int, 3> lower{};
        std::array<int, 3> upper{};
        std::array<float, 3> toLower{}; // the matrix holds their negatives
        std::array<float, 3> toUpper{};
    };

    void reset(std::size_t cellCount);

    void link(int lower, int upper, int axis, double weight)
    {
        rows_[lower].upper[axis] = upper;
        rows_[upper].lower[axis] = lower;
        rows_[lower].toUpper[axis] = rows_[upper].toLower[axis] = static_cast<float>(weight);
        diagonal[lower] += rows_[lower].toUpper[axis];
        diagonal[upper] += rows_[lower].toUpper[axis];
    }

    // From the solution's present values, until no residual exceeds the tolerance. Conjugate
    // gradients with a modified incomplete Cholesky factor. Returns the number of iterations.
    int solve(double tolerance);

    std::vector<double> diagonal;
    std::vector<double> source;
    std::vector<double> solution;

private:
    void factorise();
    double precondition();
    double multiply(const std::vector<double>& values);

    std::vector<Row> rows_;
    std::vector<double> inversePivot_;
    std::vector<double> residual_;
    std::vector<double> direction_;
    std::vector<double> work_;
};

} // namespace meltTrack
