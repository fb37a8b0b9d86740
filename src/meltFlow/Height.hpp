// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Cubes.hpp"

#include <cmath>

namespace meltTrack
{

// The surface's distance from a cell's centre along a column, by the sum of its fills.
struct Height
{
    Height(const double* fill, int outwards) : value(*fill - 0.5)
    {
        constexpr double negligible = 1e-4;
        constexpr double tolerated = 0.02;
        for (const int sign : {1, -1})
        {
            // Outwards the metal must thin out, and inwards the gas.
            const auto rest = [&](int steps)
            { return sign > 0 ? fill[steps * outwards] : 1 - fill[-steps * outwards]; };
            double last = rest(0);
            for (int steps = 1; steps <= Cubes::ghostLayers && last > negligible; ++steps)
            {
                if (rest(steps) > last + tolerated)
                {
                    break;
                }
                last = rest(steps);
                value += sign * last;
            }
            isSound = isSound && last < tolerated;
        }
    }

    double value;
    bool isSound = true;
};

// The sides to which a normal points, the nearest first.
inline std::array<int, 3> sidesFacing(const Vec3& normal)
{
    std::array sides{normal[0] > 0 ? 1 : 0, normal[1] > 0 ? 3 : 2, normal[2] > 0 ? 5 : 4};
    std::ranges::sort(sides, std::greater(),
                      [&](int side) { return std::abs(normal[axisOf(side)]); });
    return sides;
}

} // namespace meltTrack
