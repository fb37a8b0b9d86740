// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Grading.hpp"

#include <algorithm>
#include <cmath>

namespace meltTrack
{

Grading Grading::even(double length, double cellSize)
{
    return {length, std::max(1, static_cast<int>(std::ceil(length / cellSize - 0.1)))};
}

Grading Grading::growing(double cellSize, double growth, double length)
{
    const double cells = std::max(
        2.0, std::ceil(std::log1p(length * (growth - 1) / (cellSize * growth)) / std::log(growth)));
    return {cellSize * growth * (std::pow(growth, cells) - 1) / (growth - 1),
            static_cast<int>(cells), std::pow(growth, cells - 1)};
}

std::vector<double> planesOf(double start, const std::vector<Grading>& axis)
{
    std::vector<double> planes{start};
    for (const auto& [length, cells, ratio] : axis)
    {
        const double from = planes.back();
        const double growth = std::pow(ratio, 1.0 / std::max(cells - 1, 1));
        for (int i = 1; i <= cells; ++i)
        {
            planes.push_back(from + length * (ratio == 1 ? 1.0 * i / cells
                                                         : (std::pow(growth, i) - 1) /
                                                               (std::pow(growth, cells) - 1)));
        }
    }
    return planes;
}

} // namespace meltTrack
