// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Plic.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// A plane a x + b y + c z = level in the unit cube, with a <= b <= c and a + b + c = 1. The
// relations are those of Scardovelli and Zaleski, J. Comput. Phys. 164 (2000) 228.
struct Cut
{
    explicit Cut(const Vec3& normal)
    {
        // The volume is a difference of cubes over a b c, so none of them may vanish.
        const double least =
            1e-4 * (std::abs(normal[0]) + std::abs(normal[1]) + std::abs(normal[2])) + 1e-30;
        const auto [x, y, z] =
            Vec3{std::max(std::abs(normal[0]), least), std::max(std::abs(normal[1]), least),
                 std::max(std::abs(normal[2]), least)};
        scale = x + y + z;
        a = std::min({x, y, z}) / scale;
        c = std::max({x, y, z}) / scale;
        b = 1 - a - c;
    }

    // The volume under a level of at most a half, and its derivative.
    std::pair<double, double> under(double level) const
    {
        double cubes = 0;
        double squares = 0;
        for (const auto& [corner, sign] :
             {std::pair{0.0, 1.0}, {a, -1.0}, {b, -1.0}, {c, -1.0}, {a + b, 1.0}})
        {
            const double beyond = std::max(level - corner, 0.0);
            squares += sign * beyond * beyond;
            cubes += sign * beyond * beyond * beyond;
        }
        const double factor = 1 / (6 * a * b * c);
        return {cubes * factor, 3 * squares * factor};
    }

    double levelOf(double volume) const
    {
        const double corner = a * a / (6 * b * c);
        if (volume < corner)
        {
            return std::cbrt(6 * a * b * c * volume);
        }
        if (volume < corner + (b - a) / (2 * c))
        {
            return (a + std::sqrt(a * a + 8 * b * c * (volume - corner))) / 2;
        }
        double level = c * volume + (a + b) / 2;
        for (int i = 0; i < 4 && level < a + b; ++i)
        {
            const auto [found, slope] = under(level);
            level -= (found - volume) / slope;
        }
        return level;
    }

    double a;
    double b;
    double c;
    double scale;
};

} // namespace

Facet Facet::holding(double fill, const Vec3& normal)
{
    const Cut cut(normal);
    const double level = cut.levelOf(std::max(std::min(fill, 1 - fill), 0.0));
    return {normal, std::copysign((0.5 - level) * cut.scale, fill - 0.5)};
}

double Facet::fill() const
{
    const Cut cut(normal);
    const double smaller = cut.under(0.5 - std::abs(offset) / cut.scale).first;
    return offset < 0 ? smaller : 1 - smaller;
}

double Facet::fillNear(int side, double distance) const
{
    Facet stretched = *this;
    stretched.offset -= normal[axisOf(side)] * signOf(side) * (1 - distance) / 2;
    stretched.normal[axisOf(side)] *= distance;
    return distance * stretched.fill();
}

Vec3 surfaceNormal(const Cubes& cubes, const std::vector<double>& fill, int cell)
{
    Vec3 fall{};
    for (int k = -1; k <= 1; ++k)
    {
        for (int j = -1; j <= 1; ++j)
        {
            const double* row = &fill[cell + cubes.offset({0, j, k})];
            const double weight = (2 - j * j) * (2 - k * k);
            const double along = weight * (row[-1] + 2 * row[0] + row[1]);
            fall = {fall[0] + weight * (row[-1] - row[1]), fall[1] - j * along,
                    fall[2] - k * along};
        }
    }
    const double size = std::sqrt(dot(fall, fall));
    return size > 1e-9 ? plusScaled({}, 1 / size, fall) : Vec3{};
}

} // namespace meltTrack
