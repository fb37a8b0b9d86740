// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace meltTrack
{

// Rows of (x y) in rising x.
using Curve = std::vector<std::array<double, 2>>;

// Linear between rows and constant beyond.
inline double interpolate(const Curve& curve, double x)
{
    const auto next = std::ranges::upper_bound(curve, x, {}, [](const auto& r) { return r[0]; });
    if (next == curve.begin() || next == curve.end())
    {
        return next == curve.begin() ? curve.front()[1] : curve.back()[1];
    }
    const auto& last = *std::prev(next);
    return std::lerp(last[1], (*next)[1], (x - last[0]) / ((*next)[0] - last[0]));
}

} // namespace meltTrack
