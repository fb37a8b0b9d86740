// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/inverse/Defects.hpp"

#include <algorithm>
#include <numbers>

namespace meltTrack
{

namespace
{

struct LogNormal
{
    // A model without logarithms may give bounds below zero.
    explicit LogNormal(const Size& size)
    {
        const double upper = std::max(size.upper, 1e-12);
        const double lower = std::max(size.lower, upper / 1000);
        centre = std::log(lower * upper) / 2;
        spread = std::log(upper / lower) / (2 * Size::reach);
    }

    double centre;
    double spread;
};

double chanceBelow(double gap, double spread)
{
    return std::erfc(-gap / std::max(spread, 1e-12) / std::numbers::sqrt2) / 2;
}

} // namespace

double chanceOfRatioAbove(const SizePair& sizes, double ratio)
{
    const LogNormal top(sizes.first);
    const LogNormal bottom(sizes.second);
    const double variance = top.spread * top.spread + bottom.spread * bottom.spread -
                            2 * sizes.correlation * top.spread * bottom.spread;
    return chanceBelow(top.centre - bottom.centre - std::log(ratio),
                       std::sqrt(std::max(0.0, variance)));
}

double chanceOfBalling(const Size& length, const SizePair& section,
                       std::array<double, 2> correlations, double ratio)
{
    const LogNormal along(length);
    const LogNormal width(section.first);
    const LogNormal depth(section.second);
    const double ofDiameter = (width.spread * width.spread + depth.spread * depth.spread +
                               2 * section.correlation * width.spread * depth.spread) /
                              4;
    const double variance =
        along.spread * along.spread + ofDiameter -
        along.spread * (correlations[0] * width.spread + correlations[1] * depth.spread);
    return chanceBelow(along.centre - (width.centre + depth.centre) / 2 - std::log(ratio),
                       std::sqrt(std::max(0.0, variance)));
}

double chanceOfLackOfFusion(const SizePair& sizes, double hatch, double layer, double addedDepth)
{
    const LogNormal width(sizes.first);
    const LogNormal depth(sizes.second);
    const double depthSpread =
        depth.spread * std::sqrt(std::max(0.0, 1 - sizes.correlation * sizes.correlation));
    // Over the widths, the chance that the depth falls short of what that width needs.
    constexpr int steps = 100;
    double sum = 0;
    double total = 0;
    for (int step = -steps; step <= steps; ++step)
    {
        const double score = 4.5 * step / steps;
        const double weight = std::exp(-score * score / 2);
        const double share = hatch / std::exp(width.centre + score * width.spread);
        const double needed =
            share < 1 ? layer / std::sqrt(1 - share * share) - addedDepth : INFINITY;
        const double expected = depth.centre + sizes.correlation * depth.spread * score;
        sum += needed > 0 ? weight * chanceBelow(std::log(needed) - expected, depthSpread) : 0;
        total += weight;
    }
    const double unmelted = std::max(sizes.first.unmelted, sizes.second.unmelted);
    return unmelted + (1 - unmelted) * sum / total;
}

} // namespace meltTrack
