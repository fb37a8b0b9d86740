// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/FlowCase.hpp"
#include "meltFlow/TrackShape.hpp"
#include "thermal/measure/Zones.hpp"

#include <boost/math/tools/roots.hpp>
#include <gmock/gmock.h>

#include <numbers>

using namespace meltTrack;
using std::numbers::pi;

namespace
{

void expectWithin(const char* name, double found, double exact, double percent)
{
    const double error = 100 * (found / exact - 1);
    std::cout << name << " is off by " << error << " %\n";
    EXPECT_LT(std::abs(error), percent) << name;
}

} // namespace

TEST(FlowVerification, AStaticDropHasLaplacesPressure)
{
    for (const double cells : {4.0, 8.0})
    {
        const double radius = cells * cellWidth;
        FlowCase drop(fluidProperties(), cubeDomain({24, 24, 24}));
        drop.shape([&](const Vec3& place)
                   { return distance(place, {123e-6, 117e-6, 121e-6}) - radius; }, 1750);
        Flow flow(drop.state, Ranks::alone());
        const double capillarySpeed = std::sqrt(1.8 / (8000 * radius));
        flow.advanceTo(2 * radius / capillarySpeed);

        double count = 0;
        double pressure = 0;
        double speedSquared = 0;
        drop.setup.cubes.forEach(drop.setup.cubes.cells(),
                                 [&](int cell)
                                 {
                                     const auto& [x, y, z] = drop.state.velocity;
                                     const Vec3 velocity{x[cell], y[cell], z[cell]};
                                     const double weight = drop.state.isWet(cell) ? 1 : 0;
                                     count += weight;
                                     pressure += weight * drop.state.pressure[cell];
                                     speedSquared += weight * dot(velocity, velocity);
                                 });
        expectWithin("Laplace's pressure", pressure / count, 2 * 1.8 / radius, 5);
        const double stirring = std::sqrt(speedSquared / count) / capillarySpeed;
        std::cout << "Spurious currents are " << stirring << " of the capillary speed\n";
        EXPECT_LT(stirring, 0.1);
    }
}

TEST(FlowVerification, ADropSwingsAtRayleighsFrequency)
{
    const double radius = 10 * cellWidth;
    FlowCase drop(fluidProperties(), cubeDomain({14, 14, 14}, 0, {0, 2, bottomSide}));
    drop.shape(
        [&](const Vec3& place)
        {
            const double away = distance(place, {});
            return away - radius * (1 + 0.05 * (1.5 * std::pow(place[0] / away, 2) - 0.5));
        },
        1750);
    Flow flow(drop.state, Ranks::alone());

    // It is longest again after one period.
    const double period = 2 * pi * std::sqrt(8000 * std::pow(radius, 3) / (8 * 1.8));
    flow.advanceTo(0.7 * period);
    std::pair longest{0.0, 0.0};
    flow.advanceTo(1.3 * period,
                   [&]
                   {
                       double moment = 0;
                       drop.setup.cubes.cells().forEach(
                           [&](const Cell& cell)
                           { moment += drop.state.fill[drop.setup.cubes.index(cell)] * cell[0]; });
                       longest = std::max(longest, {moment, drop.state.time});
                   });
    expectWithin("The period", longest.second, period, 3);
}

// Far from the ends of a long slot, u = (tau h / 4 mu) (3 z^2 - 2 z), with z in depths (Levich).
TEST(FlowVerification, AThermocapillaryLayerHasItsAnalyticVelocity)
{
    constexpr int length = 60;
    constexpr int layers = 12;
    constexpr double viscosity = 0.1;
    Json properties = fluidProperties();
    properties["material"].update({{"viscosity", viscosity}, {"surfaceTensionSlope", -4e-4}});
    Domain domain = cubeDomain({length, 1, layers + 4}, layers);
    setSide(domain, 0, {.kind = Boundary::Kind::fixedTemperature, .temperature = 1810});
    setSide(domain, 1, {.kind = Boundary::Kind::fixedTemperature, .temperature = 1800});
    FlowCase slot(properties, domain);
    slot.fillPlate(1800);
    const Cubes& cubes = slot.setup.cubes;
    cubes.cells().forEach(
        [&](const Cell& cell)
        {
            slot.state.enthalpy[cubes.index(cell)] =
                slot.part.material().enthalpyAt(1810 - 10 * (cell[0] + 0.5) / length);
        });
    Flow(slot.state, Ranks::alone()).advanceTo(3e-3);

    const double surfaceSpeed = 4e-4 * 10 / length * layers / (4 * viscosity);
    for (int k = 0; k < layers; ++k)
    {
        const double z = (k + 0.5) / layers;
        const double exact = surfaceSpeed * (3 * z * z - 2 * z);
        const double found = slot.state.velocity[0][cubes.index({length / 2, 0, k})];
        EXPECT_NEAR(found, exact, 0.03 * surfaceSpeed) << k;
        if (k + 1 == layers)
        {
            expectWithin("The top cell's velocity", found, exact, 3);
        }
    }
}

// Neumann's solution, for a pure metal that starts below its melting point.
TEST(FlowVerification, AMeltingFrontFollowsStefansSolution)
{
    Json properties = fluidProperties();
    properties["material"].update({{"solidus", 1700}, {"liquidus", 1701}});
    Domain domain = cubeDomain({150, 1, 8}, 4);
    setSide(domain, 0, {.kind = Boundary::Kind::fixedTemperature, .temperature = 2100});
    FlowCase bar(properties, domain);
    bar.fillPlate(1500);
    constexpr double time = 0.01;
    Flow(bar.state, Ranks::alone()).advanceTo(time);

    const auto balance = [](double x)
    {
        return (399.5 / std::erf(x) - 200.5 / std::erfc(x)) * std::exp(-x * x) * 700 / 270e3 -
               x * std::sqrt(pi);
    };
    const double root = boost::math::tools::bisect(balance, 0.01, 2.0,
                                                   boost::math::tools::eps_tolerance<double>(30))
                            .first;
    double front = 0;
    for (int i = 0; i < 150; ++i)
    {
        const double temperature = bar.state.temperature(bar.setup.cubes.index({i, 0, 1}));
        front += cellWidth * bar.part.material().liquidShare(temperature);
    }
    expectWithin("The front", front, 2 * root * std::sqrt(30.0 / (8000 * 700) * time), 2);
}

TEST(FlowVerification, FresnelsAbsorptivityHasItsKnownValues)
{
    // Head-on, and glass at 45 degrees and at Brewster's angle (Hecht, Optics).
    EXPECT_NEAR(fresnelAbsorptivity({3, 4}, 1), 4.0 * 3 / (4 * 4 + 4 * 4), 1e-12);
    EXPECT_NEAR(fresnelAbsorptivity(1.5, std::sqrt(0.5)), 1 - (0.0920 + 0.0085) / 2, 1e-4);
    EXPECT_NEAR(fresnelAbsorptivity(1.5, std::cos(std::atan(1.5))), 1 - 0.148 / 2, 1e-4);
    EXPECT_NEAR(Optics(0.2, {{3, 4}}).absorptivity(1), 0.2, 1e-12);
}

// In a groove that opens by 180/n degrees, every ray along its middle plane is reflected n times.
TEST(FlowVerification, AVGrooveAbsorbsItsAnalyticShare)
{
    for (const auto& [reflections, absorption] :
         {std::pair{2, "fresnel"}, {3, "fresnel"}, {5, "fresnel"}, {4, "constant"}})
    {
        Json properties = fluidProperties();
        properties["flow"]["absorption"] = absorption;
        properties["sources"]["laser"] = plainBeam(100, 400e-6, 0, {703e-6, 5e-6, 0}, 1);
        properties["sources"]["laser"]["absorptivity"] = 0.375;
        const double half = pi / reflections / 2;
        const auto totalsAt = [&](double depth)
        {
            FlowCase groove(properties, cubeDomain({140, 1, 224}, 220));
            groove.shape(
                [&](const Vec3& place)
                {
                    return std::max(place[2], (place[2] + depth) * std::sin(half) -
                                                  std::abs(place[0] - 703e-6) * std::cos(half));
                },
                300);
            Flow(groove.state, Ranks::alone()).advanceTo(1e-9);
            return groove.state.totals;
        };

        // The mesh is a slice, on which only part of the beam falls.
        const double onSlice = totalsAt(0).absorbed / 0.375;
        const FlowTotals totals = totalsAt(690e-6 / std::tan(half));

        double left = 1;
        for (int i = 0; i < reflections; ++i)
        {
            const double cosine = std::sin((2 * i + 1) * half);
            left *= 1 - (absorption[0] == 'f' ? fresnelAbsorptivity({3, 4}, cosine) : 0.375);
        }
        expectWithin("The groove's absorption", totals.absorbed / onSlice, 1 - left, 2);
        EXPECT_NEAR(totals.absorbed + totals.escaped, 100 * 1e-9, 1e-18);
    }
}

TEST(FlowVerification, AKeyholeKeepsItsMetalAndEnergy)
{
    Json properties = fluidProperties();
    properties["surface"] = {{"h", 100}, {"emissivity", 0.4}};
    properties["sources"]["laser"] = plainBeam(250, 40e-6, 0.8, {120e-6, 0, 0}, 3e-4);
    properties["sources"]["laser"]["absorptivity"] = 0.35;
    FlowCase track(properties, cubeDomain({50, 14, 60}, 32, {2}));
    track.fillPlate(300);
    Flow flow(track.state, Ranks::alone());
    flow.advanceTo(2.5e-4);
    EXPECT_LT(flow.lowestLit(), -80e-6);

    // Against the metal that has melted, not the whole plate.
    const FlowState& state = track.state;
    const FlowTotals& totals = state.totals;
    const double molten = track.setup.cubes.volume() *
                          std::ranges::count_if(state.peak, [&](double peak)
                                                { return peak > state.solidusEnthalpy; });
    EXPECT_GT(totals.evaporated, 0);
    EXPECT_NEAR(state.metalVolume() + totals.evaporated, totals.initialMetal, 1e-3 * molten);
    EXPECT_NEAR(state.metalVolume() + totals.evaporated + totals.spatter, totals.initialMetal,
                1e-9 * molten);
    EXPECT_NEAR(state.heatContent() - totals.initialHeat + totals.lost, totals.absorbed,
                1e-9 * totals.absorbed);
    EXPECT_NEAR(2 * (totals.absorbed + totals.escaped), 250 * 2.5e-4, 1e-12);
    EXPECT_LT(std::ranges::max(state.fill), 1.1);
}

TEST(FlowVerification, AClosedBubbleShrinksUntilItsGasHoldsIt)
{
    const double radius = 60e-6;
    Json properties = fluidProperties();
    properties["material"]["viscosity"] = 0.1;
    FlowCase pool(properties, cubeDomain({16, 16, 20}, 0, {0, 2, bottomSide}));
    pool.shape([&](const Vec3& place)
               { return std::max(radius - distance(place, {}), place[2] - 160e-6); }, 1750);
    Flow(pool.state, Ranks::alone()).advanceTo(4e-4);

    double volume = 0;
    pool.setup.cubes.forEach({{}, {9, 9, 9}},
                             [&](int cell) { volume += 1 - pool.state.fill[cell]; });
    const double found = cellWidth * std::cbrt(8 * volume * 3 / (4 * pi));
    expectWithin("The gas's pressure", 101325 * std::pow(radius / found, 3),
                 101325 + 2 * 1.8 / found, 3);
}

TEST(FlowVerification, ADivergingRunNamesTheTimeAndPlace)
{
    Json properties = fluidProperties();
    properties["sources"]["laser"] = plainBeam(1e7, 30e-6, 0, {100e-6, 100e-6, 0}, 1);
    FlowCase plate(properties, cubeDomain({20, 20, 20}, 16));
    plate.fillPlate(300);
    EXPECT_THAT([&] { Flow(plate.state, Ranks::alone()).advanceTo(1e-5); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr("diverged at t = ")));
}
