// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/Section.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"

namespace meltTrack
{

Section Section::average(const Cloud& cloud, double centre, double reach)
{
    constexpr std::size_t stripCount = 120;
    constexpr std::size_t fewestStrips = 7;
    std::vector<Cloud> strips(stripCount);
    for (const ScanPoint& point : cloud)
    {
        const double share = (point[bead::across] - centre + reach) / (2 * reach);
        if (share >= 0 && share < 1)
        {
            strips[static_cast<std::size_t>(share * stripCount)].push_back(point);
        }
    }
    std::erase_if(strips, [](const Cloud& strip) { return strip.empty(); });
    std::vector<double> counts(strips.size());
    std::ranges::transform(strips, counts.begin(), &Cloud::size);
    // Between the rows of a coarse scan, a strip may hold nothing but strays.
    const double fewestPoints = quantile(counts, 0.75) / 8;
    Section section;
    for (const Cloud& strip : strips)
    {
        const std::vector<double> heights = coordinates(strip, bead::up);
        const double middle = median(heights);
        const double allowed = 4 * robustDeviation(heights);
        const Cloud kept =
            pointsWhere(strip, [&](auto& p) { return std::abs(p[bead::up] - middle) <= allowed; });
        if (const auto count = static_cast<double>(kept.size()); count >= fewestPoints)
        {
            section.across.push_back(0);
            section.heights.push_back(0);
            for (const ScanPoint& point : kept)
            {
                section.across.back() += point[bead::across] / count;
                section.heights.back() += point[bead::up] / count;
            }
        }
    }
    if (section.across.size() < fewestStrips)
    {
        fail("fewer than {} points lie across what stands out", fewestStrips);
    }
    return section;
}

std::size_t Section::top() const
{
    return std::ranges::max_element(heights) - heights.begin();
}

double Section::crossing(double share, int side) const
{
    const double level = share * heights[top()];
    for (auto i = static_cast<int>(top()); i + side >= 0 && i + side < std::ssize(heights);
         i += side)
    {
        if (heights[i + side] < level)
        {
            return std::lerp(across[i], across[i + side],
                             (heights[i] - level) / (heights[i] - heights[i + side]));
        }
    }
    return side < 0 ? across.front() : across.back();
}

} // namespace meltTrack
