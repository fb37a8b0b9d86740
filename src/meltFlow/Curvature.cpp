// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Curvature.hpp"

#include "meltFlow/Height.hpp"
#include "meltFlow/Plic.hpp"

#include <cmath>
#include <optional>

namespace meltTrack
{

namespace
{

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
double byBall(const Cubes& cubes, const double* fill, int side, double cosine)
{
    constexpr double radius = 2.5;
    Vec3 centre{};
    centre[axisOf(side)] =
        signOf(side) * std::clamp(Height(fill, cubes.beside(0, side)).value, -1.5, 1.5);
    CellBlock ball{{-2, -2, -2}, {3, 3, 3}};
    centre[axisOf(side)] < 0 ? --ball.begin[axisOf(side)] : ++ball.end[axisOf(side)];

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

    // That weight, integrated under a paraboloid. A slanting column's mean height lies below the
    // surface, which takes a little from it.
    const double slant = 1 / std::max(cosine * cosine, 1.0 / 3) - 1;
    return (0.5 - metal / weights) / (105.0 / 1536 * radius - 105.0 / 4608 * slant / radius);
}

} // namespace

double Curvature::at(int cell)
{
    const auto [entry, isNew] = known_.try_emplace(cell);
    if (!isNew)
    {
        return entry->second;
    }
    const double* fill = &(*fill_)[cell];
    const Vec3 normal = surfaceNormal(*cubes_, *fill_, cell);
    const std::array sides = sidesFacing(normal);
    std::optional<double> found;
    for (const int side : sides)
    {
        if (!found && std::abs(normal[axisOf(side)]) > 0.5)
        {
            found = byHeights(*cubes_, fill, side);
        }
    }

    // The neighbours' mean would be smoother, but would not push a bump back.
    return entry->second =
               found ? *found : byBall(*cubes_, fill, sides[0], normal[axisOf(sides[0])]);
}

double Curvature::between(int wet, int dry)
{
    // Each face needs its own value: one for all of a cell's faces would feed ripples.
    const double share =
        cubes_->isInside(dry) && (*fill_)[dry] > 1e-3 ? (*fill_)[wet] + (*fill_)[dry] - 0.5 : 0;
    const double found = share < 0.01   ? at(wet)
                         : share > 0.99 ? at(dry)
                                        : std::lerp(at(wet), at(dry), share);
    constexpr double sharpest = 2;
    return std::clamp(found, -sharpest, sharpest);
}

} // namespace meltTrack
