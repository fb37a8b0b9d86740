// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/Designs.hpp"

#include "fit/Random.hpp"

#include <numeric>

namespace meltTrack
{

Design latinHypercube(std::size_t factors, int runs, std::uint64_t seed)
{
    Random random(seed);
    Design design(runs);
    std::vector<int> strata(runs);
    std::iota(strata.begin(), strata.end(), 0);
    for (std::size_t factor = 0; factor < factors; ++factor)
    {
        for (int i = 0; i < runs; ++i)
        {
            std::swap(strata[i], strata[i + random.below(runs - i)]);
            design[i].push_back((strata[i] + random.uniform()) / runs);
        }
    }
    return design;
}

Design boxBehnken(std::size_t factors, int centrePoints)
{
    const std::vector<double> centre(factors, 0.5);
    Design design;
    for (std::size_t first = 0; first < factors; ++first)
    {
        for (std::size_t second = first + 1; second < factors; ++second)
        {
            for (const std::vector<double>& corner : fullGrid({{0, 1}, {0, 1}}))
            {
                std::vector<double>& run = design.emplace_back(centre);
                run[first] = corner[0];
                run[second] = corner[1];
            }
        }
    }
    design.insert(design.end(), centrePoints, centre);
    return design;
}

Design centralComposite(std::size_t factors, double axial, int centrePoints)
{
    const std::vector<double> centre(factors, 0.5);
    Design design = fullGrid(Design(factors, {0, 1}));
    for (std::size_t factor = 0; factor < factors; ++factor)
    {
        design.emplace_back(centre)[factor] -= axial / 2;
        design.emplace_back(centre)[factor] += axial / 2;
    }
    design.insert(design.end(), centrePoints, centre);
    return design;
}

Design fullGrid(const Design& levels)
{
    Design design(1);
    for (const std::vector<double>& factor : levels)
    {
        Design longer;
        for (const std::vector<double>& run : design)
        {
            for (const double level : factor)
            {
                longer.emplace_back(run).push_back(level);
            }
        }
        design = std::move(longer);
    }
    return design;
}

} // namespace meltTrack
