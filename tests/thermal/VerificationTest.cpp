// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Track.hpp"

#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/tools/roots.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

using namespace meltTrack;
using std::numbers::pi;

namespace
{

constexpr double conductivity = 20;
constexpr double heatCapacity = 4e6;
constexpr double diffusivity = conductivity / heatCapacity;

// A Gaussian source on a half space: each instant's heat spreads as a Gaussian (Eagar and Tsai,
// Welding Journal 62, 1983). A depth of zero is a surface flux.
struct MovingGaussian
{
    static constexpr double power = 200;
    static constexpr double radius = 1e-3;
    static constexpr double speed = 10e-3;
    static constexpr double endTime = 0.08;
    double depth;

    double rise(const Vec3& point) const
    {
        // The root of the age as the variable removes the singularity of the surface flux.
        const auto integrand = [&](double rootOfAge)
        {
            const double age = rootOfAge * rootOfAge;
            const double across = radius * radius / 4 + 2 * diffusivity * age;
            const double down = depth * depth / 4 + 2 * diffusivity * age;
            const double x = point[0] - speed * (endTime - age);
            return 4 * rootOfAge * power /
                   (heatCapacity * std::pow(2 * pi, 1.5) * across * std::sqrt(down)) *
                   std::exp(-(x * x + point[1] * point[1]) / (2 * across) -
                            point[2] * point[2] / (2 * down));
        };
        return boost::math::quadrature::gauss<double, 30>::integrate(integrand, 0,
                                                                     std::sqrt(endTime));
    }

    // The largest error of any cell, over the largest rise.
    double error(int cellsPerRadius, double grading) const
    {
        Json properties = constantProperties();
        properties["sources"]["beam"] = {
            {"type", "ellipsoid"},
            {"power", power},
            {"absorptivity", 1},
            {"radius", radius},
            {"depth", depth},
            {"speed", speed},
            {"path", {{"start", {0, 0, 0}}, {"direction", {1, 0, 0}}, {"duration", endTime}}}};
        Domain domain(Grid({planes(-4e-3, 6e-3, 10 * cellsPerRadius),
                            planes(0, 4e-3, 4 * cellsPerRadius, grading),
                            planes(-4e-3, 0, 4 * cellsPerRadius, 1 / grading)}));
        setSide(domain, 2, {.kind = Boundary::Kind::symmetry});
        Track track(properties, domain, 300);
        track.solver.advanceTo(endTime);

        double largestError = 0;
        double largestRise = 0;
        domain.grid().cells().forEach(
            [&](const Cell& cell)
            {
                const double exact = rise(domain.grid().box(cell).centre());
                largestRise = std::max(largestRise, exact);
                largestError =
                    std::max(largestError, std::abs(track.temperatureAt(cell) - 300 - exact));
            });
        return largestError / largestRise;
    }
};

Domain slab(double thickness, int cells)
{
    return Domain(Grid({planes(0, thickness, cells), planes(0, 1e-3, 1), planes(0, 1e-3, 1)}));
}

} // namespace

TEST(Verification, MovingGaussianMatchesAndConvergesAtSecondOrder)
{
    for (const auto& [depth, grading] : {std::pair{0.0, 1.0}, {0.7e-3, 1.0}, {0.7e-3, 3.0}})
    {
        const double coarse = MovingGaussian{depth}.error(6, grading);
        const double fine = MovingGaussian{depth}.error(12, grading);
        std::cout << "depth " << depth << " m, grading " << grading << ": error " << 100 * fine
                  << " % of the rise, order " << std::log2(coarse / fine) << '\n';
        EXPECT_LT(fine, 0.01);
        EXPECT_NEAR(std::log2(coarse / fine), 2, 0.2);
    }
}

// Neumann's solution for a wall held above the melting point of a colder solid.
TEST(Verification, StefanFrontMatchesNeumann)
{
    constexpr double latentHeat = 270e3;
    constexpr double superheat = 500;
    constexpr double subcooling = 300;
    const auto imbalance = [](double rate)
    {
        return std::exp(-rate * rate) *
                   (superheat / std::erf(rate) - subcooling / std::erfc(rate)) -
               rate * std::sqrt(pi) * latentHeat / 500;
    };
    const double rate = boost::math::tools::bisect(imbalance, 1e-3, 3.0,
                                                   boost::math::tools::eps_tolerance<double>())
                            .first;

    Json properties = constantProperties();
    properties["material"]["latentHeat"] = latentHeat;
    Domain domain = slab(20e-3, 1000);
    setSide(domain, 0, {.kind = Boundary::Kind::fixedTemperature, .temperature = 1700 + superheat});
    Track track(properties, domain, 1700 - subcooling);
    for (const double time : {1.0, 2.0, 4.0})
    {
        track.solver.advanceTo(time);
        const double error = track.pool().length / (2 * rate * std::sqrt(diffusivity * time)) - 1;
        std::cout << "Stefan front at " << time << " s: error " << 100 * error << " %\n";
        EXPECT_NEAR(error, 0, 0.01);
    }
}

TEST(Verification, SteadySlabMatchesConvectionAndRadiation)
{
    for (const auto& [h, emissivity] : {std::pair{2000.0, 0.0}, {1e7, 0.0}, {40.0, 0.7}})
    {
        Json properties = constantProperties();
        properties["surface"] = {{"h", h}, {"emissivity", emissivity}, {"ambient", 300}};
        Domain domain = slab(10e-3, 20);
        setSide(domain, 0, {.kind = Boundary::Kind::fixedTemperature, .temperature = 1500});
        setSide(domain, 1, {.kind = Boundary::Kind::exposed});
        Track track(properties, domain, 300);
        track.solver.advanceTo(200);

        const auto imbalance = [&](double surface)
        {
            return conductivity * (1500 - surface) / 10e-3 - h * (surface - 300) -
                   emissivity * 5.670374e-8 * (std::pow(surface, 4) - std::pow(300, 4));
        };
        const double surface =
            boost::math::tools::bisect(imbalance, 300.0, 1500.0,
                                       boost::math::tools::eps_tolerance<double>())
                .first;
        EXPECT_NEAR(track.temperatureAt({19, 0, 0}), std::lerp(1500, surface, 19.5 / 20), 0.02)
            << h;
    }
}
