// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Curvature.hpp"

#include <cmath>
#include <optional>

namespace meltTrack
{

namespace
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

// Second order, but it needs nine columns that each cross the surface once.
std::optional<double> byHeights(const Cubes& cubes, const double* fill, int side)
{
    const int axis = axisOf(side);
    std::array<std::array<double, 3>, 3> h{};
    for (int i = 0; i < 3; ++i)
    {
        for (int j = 0; j < 3; ++j)
        {
            const Height height(fill + (i - 1) * cubes.stride((axis + 1) % 3) +
                                    (j - 1) * cubes.stride((axis + 2) % 3),
                                cubes.beside(0, side));
            if (!height.isSound)
            {
                return std::nullopt;
            }
            h[i][j] = height.value;
        }
    }
    const double x = (h[2][1] - h[0][1]) / 2;
    const double y = (h[1][2] - h[1][0]) / 2;
    const double xx = h[2][1] - 2 * h[1][1] + h[0][1];
    const double yy = h[1][2] - 2 * h[1][1] + h[1][0];
    const double xy = (h[2][2] - h[2][0] - h[0][2] + h[0][0]) / 4;
    const double stretch = 1 + x * x + y * y;
    return (2 * x * y * xy - xx * (1 + y * y) - yy * (1 + x * x)) / (stretch * std::sqrt(stretch));
}

// A ball round a point of a convex surface is less than half full. This holds up for any shape.
double byBall(const Cubes& cubes, const double* fill, int side)
{
    constexpr double radius = 2.5;
    Vec3 centre{};
    centre[axisOf(side)] =
        signOf(side) * std::clamp(Height(fill, cubes.beside(0, side)).value, 0.0, 1.5);
    CellBlock ball{{-2, -2, -2}, {3, 3, 3}};
    (signOf(side) < 0 ? ball.begin : ball.end)[axisOf(side)] += signOf(side);

    double weights = 0;
    double metal = 0;
    ball.forEach(
        [&](const Cell& step)
        {
            const Vec3 away{step[0] - centre[0], step[1] - centre[1], step[2] - centre[2]};
            const double inside = std::max(1 - dot(away, away) / (radius * radius), 0.0);
            weights += inside * inside;
            metal += inside * inside * fill[cubes.offset(step)];
        });

    // That weight, integrated under a paraboloid.
    return (0.5 - metal / weights) / (105.0 / 1536 * radius);
}

} // namespace

double curvatureAt(const Cubes& cubes, const std::vector<double>& fill, int cell,
                   const Vec3& normal)
{
    std::array axes{0, 1, 2};
    std::ranges::sort(axes, std::greater(), [&](int axis) { return std::abs(normal[axis]); });
    const auto sideAlong = [&](int axis) { return 2 * axis + (normal[axis] > 0 ? 1 : 0); };
    constexpr double sharpest = 2;
    for (const int axis : axes)
    {
        if (std::abs(normal[axis]) < 0.5)
        {
            break;
        }
        if (const std::optional<double> found = byHeights(cubes, &fill[cell], sideAlong(axis)))
        {
            return std::clamp(*found, -sharpest, sharpest);
        }
    }
    return std::clamp(byBall(cubes, &fill[cell], sideAlong(axes[0])), -sharpest, sharpest);
}

} // namespace meltTrack
