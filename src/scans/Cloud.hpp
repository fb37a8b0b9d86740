// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/Random.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace meltTrack
{

using ScanPoint = std::array<double, 3>;
using Cloud = std::vector<ScanPoint>;

// The positions in a point once the cloud is turned to the bead.
namespace bead
{
constexpr int across = 0;
constexpr int along = 1;
constexpr int up = 2;
} // namespace bead

// More points would make the average section no better, so a seeded sample stands for them.
constexpr std::size_t mostScanPoints = 400'000;

inline std::vector<double> coordinates(const Cloud& cloud, int axis)
{
    std::vector<double> values(cloud.size());
    std::ranges::transform(cloud, values.begin(), [&](const ScanPoint& p) { return p[axis]; });
    return values;
}

template <class Test>
Cloud pointsWhere(const Cloud& cloud, const Test& test)
{
    Cloud kept;
    std::ranges::copy_if(cloud, std::back_inserter(kept), test);
    return kept;
}

// About so many of the points, or all if there are no more.
inline Cloud sampled(const Cloud& cloud, std::size_t count)
{
    Random random(1);
    return pointsWhere(cloud, [&](const ScanPoint&) { return random.below(cloud.size()) < count; });
}

} // namespace meltTrack
