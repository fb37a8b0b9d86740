// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/MapGrid.hpp"

#include <algorithm>
#include <cmath>

namespace meltTrack
{

std::vector<double> stepsOver(const Matrix& runs, std::size_t input)
{
    constexpr int count = 61;
    const auto [low, high] = std::ranges::minmax(columnOf(runs, input));
    std::vector<double> steps(count);
    for (int i = 0; i < count; ++i)
    {
        steps[i] = std::lerp(low, high, i / (count - 1.0));
    }
    return steps;
}

MapGrid::MapGrid(const Matrix& runs, std::vector<double> held, std::size_t across, std::size_t up)
    : xs_(stepsOver(runs, across)),
      ys_(stepsOver(runs, up)),
      runs_{"", columnOf(runs, across), columnOf(runs, up), Series::Style::points, 1}
{
    for (const double y : ys_)
    {
        for (const double x : xs_)
        {
            held[across] = x;
            held[up] = y;
            settings_.push_back(held);
        }
    }
}

Plot MapGrid::plot(std::string title, std::string xLabel, std::string yLabel,
                   std::vector<double> values) const
{
    return {std::move(title),
            std::move(xLabel),
            std::move(yLabel),
            {runs_},
            Shading{{xs_.front(), xs_.back()},
                    {ys_.front(), ys_.back()},
                    static_cast<int>(xs_.size()),
                    std::move(values)}};
}

} // namespace meltTrack
