// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/BeadAxis.hpp"

#include "fit/Quantile.hpp"

#include <optional>
#include <ranges>

namespace meltTrack
{

namespace
{

void turn(Cloud& cloud, double angle)
{
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    for (auto& [x, y, z] : cloud)
    {
        std::tie(x, y) = std::pair(cosine * x + sine * y, cosine * y - sine * x);
    }
}

// How much heights differ within strips in a direction. Unlike the longest extent, this also finds
// the axis of a piece that is shorter than it is wide, or cut askew.
double scatterWithinStrips(Cloud cloud, double angle)
{
    constexpr std::size_t strips = 24;
    turn(cloud, angle);
    std::ranges::sort(cloud, {}, [](const ScanPoint& point) { return point[bead::across]; });
    double scatter = 0;
    for (std::size_t strip = 0; strip < strips; ++strip)
    {
        const auto edge = [&](std::size_t i)
        { return cloud.begin() + static_cast<std::ptrdiff_t>(i * cloud.size() / strips); };
        const std::vector<double> heights = coordinates({edge(strip), edge(strip + 1)}, bead::up);
        const double middle = median(heights);
        for (const double height : heights)
        {
            scatter += std::abs(height - middle);
        }
    }
    return scatter;
}

// The direction of a long, narrow patch. On a rough, flat-topped bead, heights alone don't tell it.
std::optional<double> longAxis(const Cloud& raised)
{
    const auto extentAcross = [&](int degrees)
    {
        Cloud turned = raised;
        turn(turned, degrees * std::numbers::pi / 180);
        const std::vector<double> across = coordinates(turned, bead::across);
        return quantile(across, 0.9) - quantile(across, 0.1);
    };
    const int narrowest = std::ranges::min(std::views::iota(0, 180), {}, extentAcross);
    constexpr double leastAspect = 3;
    return extentAcross(narrowest + 90) > leastAspect * extentAcross(narrowest)
               ? std::optional(narrowest * std::numbers::pi / 180)
               : std::nullopt;
}

} // namespace

void turnToBead(Cloud& cloud, Cloud& raised)
{
    const Cloud sample = sampled(raised, 3000);
    const std::optional<double> rough = longAxis(sampled(raised, 500));
    double best = rough.value_or(0);
    double least = INFINITY;
    double step = std::numbers::pi / 180;
    for (const int steps : {rough ? 4 : 90, 8, 8})
    {
        const double middle = best;
        for (int i = -steps; i <= steps; ++i)
        {
            const double scatter = scatterWithinStrips(sample, middle + i * step);
            best = scatter < least ? middle + i * step : best;
            least = std::min(least, scatter);
        }
        step /= 8;
    }
    turn(cloud, best);
    turn(raised, best);
}

} // namespace meltTrack
