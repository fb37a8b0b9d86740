// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Scratch.hpp"
#include "support/Track.hpp"

#include <boost/math/tools/roots.hpp>

#include <cmath>
#include <numbers>

using namespace meltTrack;
using std::numbers::pi;

namespace
{

Domain plate(double cellSize)
{
    const auto cells = [&](double length)
    { return static_cast<int>(std::lround(length / cellSize)); };
    return Domain(Grid({planes(-8e-3, 8e-3, cells(16e-3)), planes(-8e-3, 8e-3, cells(16e-3)),
                        planes(-4e-3, 0, cells(4e-3))}));
}

} // namespace

TEST(Beams, AddUpAndKeepTheirOwnPools)
{
    const Json strong = plainBeam(260, 1e-3, 10e-3, {-4e-3, -4e-3, 0}, 0.5);
    const Json weak = plainBeam(180, 1e-3, 10e-3, {-2e-3, 4e-3, 0}, 0.5);
    const auto solve = [](const Json& sources)
    {
        Json properties = withoutSkipping(constantProperties());
        properties["sources"] = sources;
        Track track(properties, plate(0.25e-3), 300);
        track.solver.advanceTo(0.3);
        return std::pair{track.temperatures(), track.pools()};
    };
    auto [sum, first] = solve({{"a", strong}});
    const auto [other, second] = solve({{"b", weak}});
    const auto [together, both] = solve({{"a", strong}, {"b", weak}});
    std::ranges::transform(sum, other, sum.begin(), [](double a, double b) { return a + b - 300; });
    EXPECT_LT(largestDifference(together, sum), 1e-6);
    ASSERT_EQ(both.ofSource.size(), 2);
    EXPECT_TRUE(both.detached.empty());
    EXPECT_NEAR(both.ofSource[0].width / first.ofSource[0].width, 1, 1e-3);
    EXPECT_NEAR(both.ofSource[1].width / second.ofSource[0].width, 1, 1e-3);
    EXPECT_LT(both.ofSource[1].width, 0.95 * both.ofSource[0].width);
}

TEST(Beams, ThePoolLeftAtAJumpIsMeasuredAlongItsOwnTrack)
{
    const Scratch folder;
    const auto poolsAfter = [&](const std::string& rows)
    {
        Json properties = constantProperties();
        properties["material"]["latentHeat"] = 270e3;
        properties["sources"]["beam"] = plainBeam(1, 1e-3, 1, {}, 1);
        properties["sources"]["beam"]["path"] = {{"format", "finch"},
                                                 {"file", folder.write("path", rows).string()}};
        Track track(properties, plate(0.25e-3), 300);
        track.solver.advanceTo(0.22);
        return track.pools();
    };
    const std::string alongX = "1 -5e-3 -4e-3 0 0 0\n0 3e-3 -4e-3 0 900 0.04\n";
    const Pool alone = poolsAfter(alongX).ofSource[0];
    const Pools pools = poolsAfter(alongX + "1 -4e-3 2e-3 0 0 0\n0 -4e-3 7e-3 0 900 0.04\n");
    ASSERT_EQ(pools.detached.size(), 1);
    EXPECT_LT(pools.ofSource[0].length, 0.7 * alone.length);
    EXPECT_NEAR(pools.detached[0].length / alone.length, 1, 1e-3);
    EXPECT_NEAR(pools.detached[0].width / alone.width, 1, 1e-3);
}

// The field is made up: molten in a band of known length and width along a circle.
TEST(Beams, APoolIsMeasuredAlongACurvedPath)
{
    const Scratch folder;
    folder.write("arc", "G0 X4 Y0\nM3\nG3 X-4 Y0 I-4 J0 F600\n");
    Json properties = constantProperties();
    properties["sources"]["beam"] = plainBeam(1, 1e-3, 1, {}, 1);
    properties["sources"]["beam"]["path"] = {{"format", "gcode"},
                                             {"file", (folder.path() / "arc").string()}};
    const Process process = Process::read(Entries(properties, "properties"));
    const Domain domain = plate(0.2e-3);
    std::vector<double> field;
    domain.grid().cells().forEach(
        [&](const Cell& cell)
        {
            const auto [x, y, z] = domain.grid().box(cell).centre();
            const double reach = std::hypot((std::atan2(y, x) - 1.8) * 4e-3 / 4.5e-3,
                                            (std::hypot(x, y) - 4e-3) / 1e-3, z / 0.8e-3);
            field.push_back(300 + 1400 * std::exp(0.5 * (1 - reach * reach)));
        });
    const Pool pool = measurePool(Part(domain, process), 1.1, domain.grid().cells(), field);
    EXPECT_NEAR(pool.length / 9e-3, 1, 0.02);
    EXPECT_NEAR(pool.width / 2e-3, 1, 0.03);
    EXPECT_NEAR(pool.depth / 0.8e-3, 1, 0.02);
}

TEST(Keyhole, AbsorbsAsKellysCavitiesDo)
{
    // Kelly's formula in its own terms, with the half-angle that the mouth subtends at the bottom.
    for (const double aspect : {1.5, 4.0, 20.0})
    {
        const double angle = std::atan(1 / aspect);
        const auto kelly = [](double f, double g)
        { return 0.28 * (1 + 0.72 * (g - f)) / (1 - 0.72 * (1 - g)); };
        EXPECT_NEAR((Keyhole{true, 0.28, 0}.absorptivity(aspect)),
                    kelly((3 * std::sin(angle) - std::sin(3 * angle)) / 4,
                          std::sin(angle) / (1 + std::sin(angle))),
                    1e-12);
        EXPECT_NEAR((Keyhole{false, 0.28, 0}.absorptivity(aspect)),
                    kelly((1 - std::cos(2 * angle)) / 2, 0.5 / (1 + aspect)), 1e-12);
    }
}

TEST(Keyhole, DeepensAStrongBeamAndLeavesAWeakOneAlone)
{
    const auto solve = [](double power, bool hasKeyhole)
    {
        Json properties = constantProperties();
        Json& beam = properties["sources"]["beam"] =
            plainBeam(power, 0.5e-3, 20e-3, {-4e-3, 0, 0}, 1);
        beam.update({{"type", "ellipsoid"}, {"depth", 0.4e-3}, {"absorptivity", 0.3}});
        if (hasKeyhole)
        {
            beam["keyhole"] = {{"model", "transient"}};
        }
        Track track(properties, plate(0.2e-3), 300);
        track.solver.advanceTo(0.25);
        const double before = track.solver.energy().absorbed;
        track.solver.advanceTo(0.3);
        const auto [absorbed, lost, stored] = track.solver.energy();
        EXPECT_NEAR(stored, absorbed, 1e-8);
        return std::pair{track.pool().depth, (absorbed - before) / (0.05 * power)};
    };
    EXPECT_NEAR(solve(350, true).first, solve(350, false).first, 1e-7);
    const auto [depth, absorptivity] = solve(1200, true);
    EXPECT_GT(depth, 1.5 * solve(1200, false).first);
    EXPECT_NEAR(absorptivity, (Keyhole{true, 0.3, 0}.absorptivity(depth / 0.5e-3)), 0.05);
}

TEST(Keyhole, OpensWhenAFlatSurfaceWouldBoil)
{
    // The hottest point of a moving Gaussian, from Eagar and Tsai's integral over past times.
    constexpr double radius = 50e-6;
    constexpr double diffusivity = 5e-6;
    const auto peakPerWatt = [](double speed)
    {
        double peak = 0;
        for (int place = 0; place < 40; ++place)
        {
            double sum = 0;
            for (int i = 0; i < 20000; ++i)
            {
                const double root = (i + 0.5) * 5e-5;
                const double spread = radius * radius / 4 + 2 * diffusivity * root * root;
                const double behind = speed * root * root - place * radius / 40;
                sum += 5e-5 * std::exp(-behind * behind / (2 * spread)) / spread;
            }
            peak = std::max(peak, sum * std::sqrt(diffusivity) / std::pow(pi, 1.5));
        }
        return peak;
    };
    const Keyhole keyhole{
        .wallAbsorptivity = 0.4, .potentialRise = 6e4, .diffusivity = diffusivity};
    for (const double speed : {0.0, 0.1, 1.0, 3.0})
    {
        const double boiling = keyhole.potentialRise / peakPerWatt(speed) / 0.4;
        EXPECT_EQ(keyhole.steady({0, 0.4, radius}, 0.85 * boiling, speed).depth, 0) << speed;
        EXPECT_GT(keyhole.steady({0, 0.4, radius}, 1.05 * boiling, speed).depth, 0) << speed;
    }
}

TEST(Keyhole, GivesTheMetalThePowerThatItsSteadyCavityTraps)
{
    Json properties = constantProperties();
    properties["material"].update(
        {{"boilingPoint", 3000}, {"vaporisationHeat", 6e6}, {"molarMass", 0.056}});
    Json& beam = properties["sources"]["beam"] = plainBeam(1500, 0.4e-3, 20e-3, {-4e-3, 0, 0}, 1);
    beam.update(
        {{"type", "cylinder"}, {"depth", 0}, {"absorptivity", 0.3}, {"keyhole", Json::object()}});
    Track track(properties, plate(0.2e-3), 300);
    track.solver.advanceTo(0.2);
    const Cavity cavity = track.process.sources.front().steadyCavity(1500, 20e-3);
    EXPECT_GT(cavity.absorptivity, 0.31);
    EXPECT_NEAR(track.solver.energy().stored / (0.2 * 1500), cavity.absorptivity, 1e-4);
    EXPECT_GT(track.pool().depth, cavity.depth);
}

TEST(Evaporation, HoldsASurfaceWhereItsFluxMeetsTheConduction)
{
    Json properties = constantProperties();
    properties["material"].update(
        {{"boilingPoint", 3000}, {"vaporisationHeat", 6e6}, {"molarMass", 0.056}});
    properties["surface"] = {{"evaporation", "on"}};
    Domain domain(Grid({planes(0, 1e-3, 1), planes(0, 1e-3, 1), planes(0, 0.2e-3, 10)}));
    setSide(domain, bottomSide, {.kind = Boundary::Kind::fixedTemperature, .temperature = 5000});
    setSide(domain, topSide, {.kind = Boundary::Kind::exposed});
    Track track(properties, domain, 3000);
    track.solver.advanceTo(0.1);

    const auto imbalance = [](double surface)
    {
        const double pressure =
            101325 * std::exp(6e6 * 0.056 / 8.314463 * (1 / 3000.0 - 1 / surface));
        return 20 * (5000 - surface) / 0.2e-3 -
               0.82 * 6e6 * pressure * std::sqrt(0.056 / (2 * pi * 8.314463 * surface));
    };
    const double surface = boost::math::tools::bisect(imbalance, 2000.0, 5000.0,
                                                      boost::math::tools::eps_tolerance<double>())
                               .first;
    EXPECT_NEAR(track.temperatureAt({0, 0, 9}), std::lerp(5000, surface, 0.95), 0.1);
}
