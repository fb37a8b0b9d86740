// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/beads/Spreading.hpp"

#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/roots.hpp>

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

using std::numbers::pi;

double riseAt(const MovingGaussian& source, double behind, double aside)
{
    const auto& [power, speed, radius, depth, diffusivity] = source;

    // The root of the heat's age is a sinh. That takes out a surface flux's singularity, and
    // spans the many decades of a slow source.
    const double scale = radius / std::sqrt(8 * diffusivity);
    const auto share = [&](double step)
    {
        const double age = std::pow(scale * std::sinh(step), 2);
        const double across = radius * radius / 4 + 2 * diffusivity * age;
        const double down = depth * depth / 4 + 2 * diffusivity * age;
        const double along = speed * age - behind;
        return scale * scale * std::sinh(2 * step) *
               std::exp(-(along * along + aside * aside) / (2 * across)) /
               (2 * pi * across * std::sqrt(2 * pi * down));
    };
    const double oldest = 2 * (behind + aside + 3 * radius + 30 * diffusivity / speed) / speed;
    using Quadrature = boost::math::quadrature::gauss_kronrod<double, 31>;
    return 2 * power * diffusivity *
           Quadrature::integrate(share, 0, std::asinh(std::sqrt(oldest) / scale), 8, 1e-7);
}

} // namespace

double heatedWidth(const MovingGaussian& source, double rise)
{
    // A point source at rest reaches farthest.
    const double reach = source.power / (2 * pi * rise) + source.radius;
    const auto excess = [&](double aside)
    {
        const double latest =
            std::min(reach, source.radius + source.speed * aside * aside / source.diffusivity);
        const auto coldness = [&](double share) { return -riseAt(source, share * latest, aside); };
        return -boost::math::tools::brent_find_minima(coldness, 0.0, 1.0, 14).second - rise;
    };
    if (source.power <= 0 || excess(0) <= 0)
    {
        return 0;
    }
    std::uintmax_t tries = 60;
    const auto [low, high] = boost::math::tools::toms748_solve(
        excess, 0.0, reach, boost::math::tools::eps_tolerance<double>(24), tries);
    return low + high;
}

double restingWidth(double area, double contactAngle)
{
    const double sine = std::sin(contactAngle);
    return 2 * sine * std::sqrt(area / (contactAngle - sine * std::cos(contactAngle)));
}

} // namespace meltTrack
