// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Property.hpp"
#include "support/Scratch.hpp"
#include "support/Track.hpp"
#include "thermal/beads/Spreading.hpp"

#include <cmath>
#include <numbers>

using namespace meltTrack;
using std::numbers::pi;

namespace
{

constexpr double wireRate = pi / 4 * 1.2e-3 * 1.2e-3 * 0.03; // m3/s

Json arcProperties()
{
    Json properties = constantProperties();
    properties["sources"]["torch"] = {
        {"type", "gaussian"},
        {"radius", 4e-3},
        {"speed", 4e-3},
        {"arc", {{"current", 150}, {"voltage", 10}, {"voltageSlope", 0.04}, {"efficiency", 0.7}}},
        {"bead", {{"shape", "cosine"}, {"wireDiameter", 1.2e-3}, {"wireFeed", 0.03}}},
        {"path", {{"start", {12e-3, 0, 0}}, {"direction", {1, 0, 0}}, {"duration", 3}}}};
    return properties;
}

Domain arcDomain()
{
    return dedDomain(Grid({planes(0, 40e-3, 40), planes(0, 12e-3, 16), planes(-6e-3, 6e-3, 16)}));
}

Bead beadOf(const Json& properties)
{
    return Process::read({properties, "properties"}).sources.front().bead.value_or(Bead{});
}

} // namespace

TEST(Arc, DepositsTheWireThatWasFed)
{
    const Domain domain = arcDomain();
    EXPECT_TRUE(rc::check(
        [&]
        {
            Json properties = arcProperties();
            Json& torch = properties["sources"]["torch"];
            torch["speed"] = anyBetween(3e-3, 6e-3);
            torch["bead"]["shape"] = *rc::gen::element("box", "parabola", "cosine", "arc");
            const double time = anyBetween(0.2, 3);
            const Process process = Process::read({properties, "properties"});
            const Part part(domain, process);
            double volume = 0;
            CellBlock above = domain.grid().cells();
            above.begin[vertical] = part.plateLayers();
            above.forEach([&](const Cell& cell) { volume += part.metal(cell, time).volume; });
            RC_ASSERT(std::abs(part.copies() * volume / (wireRate * time) - 1) < 0.005);
        }));
}

TEST(Arc, GivesThePartItsEfficiencyWhateverTheWireTakes)
{
    const auto absorbed = [](double wireTemperature, double dropTemperature)
    {
        Json properties = arcProperties();
        properties["sources"]["torch"]["bead"]["temperature"] = wireTemperature;
        properties["sources"]["torch"]["arc"]["dropTemperature"] = dropTemperature;
        Track track(properties, arcDomain());
        track.solver.advanceTo(3);
        const EnergyTotals energy = track.solver.energy();
        EXPECT_NEAR(energy.stored + energy.lost, energy.absorbed, 1e-6 * energy.absorbed);
        return energy.absorbed / 3;
    };
    constexpr double watts = 0.7 * 150 * 16;
    EXPECT_NEAR(absorbed(roomTemperature, 1700), watts, 2e-3 * watts);
    EXPECT_NEAR(absorbed(roomTemperature, 2400), watts, 2e-3 * watts);

    // A hot wire has a supply of its own. The material takes 4e6 J/(m3 K).
    EXPECT_NEAR(absorbed(roomTemperature + 600, 1700), watts + wireRate * 4e6 * 600, 2e-3 * watts);
}

TEST(Arc, WidensAndFlattensTheBeadAsInThePaper)
{
    const Bead usual = beadOf(arcProperties());
    const auto raised = [](const char* entry)
    {
        Json properties = arcProperties();
        Json& value = properties["sources"]["torch"][Json::json_pointer(entry)];
        value = 1.1 * value.get<double>();
        return beadOf(properties);
    };
    EXPECT_GT(raised("/arc/current").width, usual.width);
    EXPECT_LT(raised("/arc/current").height, usual.height);
    EXPECT_GT(raised("/bead/wireFeed").width, usual.width);
    EXPECT_GT(raised("/bead/wireFeed").height, usual.height);
    EXPECT_LT(raised("/speed").width, usual.width);
    EXPECT_LT(raised("/speed").height, usual.height);
}

TEST(Arc, RefusesWhatCannotBeMeant)
{
    for (const auto& [entry, value, message] :
         {std::tuple{"/power", 1000.0, "an arc has a current"},
          {"/arc/voltage", 150, "swapped"},
          {"/arc/efficiency", 70, "efficiency"},
          {"/arc/amperes", 70, "amperes"},
          {"/bead/wireDiameter", 1.2, "in metres"},
          {"/bead/wireFeed", 200, "in m/s"},
          {"/bead/wireFeed", 0.7, "to melt"},
          {"/bead/feedRate", 1e-4, "beside a wire"},
          {"/bead/contactAngle", 1.57, "degrees"}})
    {
        Json properties = arcProperties();
        properties["sources"]["torch"][Json::json_pointer(entry)] = value;
        EXPECT_THAT([&] { beadOf(properties); }, failsWith(message)) << entry;
    }
}

TEST(Spreading, MeetsRosenthalsLimitsAndTheHalfCircle)
{
    // A small source: at rest the isotherm is a hemisphere, and when fast a half cylinder.
    constexpr double rise = 3e4;
    const double slow = heatedWidth({1000, 1e-7, 1e-4, 0, 5e-6}, rise);
    EXPECT_NEAR(slow, 1000 / (pi * rise), 0.01 * slow);
    const double fast = heatedWidth({5000, 1, 1e-5, 0, 5e-6}, rise);
    EXPECT_NEAR(fast, 2 * std::sqrt(2 * 5000 * 5e-6 / (std::numbers::e * pi * rise)), 0.01 * fast);
    EXPECT_EQ(heatedWidth({10, 4e-3, 4e-3, 0, 5e-6}, rise), 0);
    EXPECT_NEAR(restingWidth(pi / 2, pi / 2), 2, 1e-12);
}

TEST(Spreading, MeltsAsWideAsTheSolver)
{
    Json properties = constantProperties();
    properties["sources"]["beam"] = plainBeam(1200, 4e-3, 4e-3, {10e-3, 0, 0}, 8);
    Track track(properties, dedDomain(Grid({planes(0, 60e-3, 80), planes(0, 25e-3, 24, 6),
                                            planes(-25e-3, 0, 24, 0.125)})));
    track.solver.advanceTo(8);
    const double rise = 20 * (track.part.material().solidus() - roomTemperature);
    EXPECT_NEAR(heatedWidth({1200, 4e-3, 4e-3, 0, 5e-6}, rise), track.pool().width,
                0.02 * track.pool().width);
}

TEST(CoolingTime, IsRosenthalsBehindASmallSource)
{
    constexpr double power = 1000;
    constexpr double speed = 4e-3;
    Json properties = constantProperties();
    properties["sources"]["beam"] = plainBeam(power, 1e-3, speed, {5e-3, 0, 0}, 12);
    Track track(properties, dedDomain(Grid({planes(0, 60e-3, 100), planes(0, 25e-3, 20, 8),
                                            planes(-25e-3, 0, 20, 0.125)})));
    Cooling& cooling = track.solver.recordCooling(1473.15, 1073.15);
    track.solver.advanceTo(12);
    const double expected = power / (2 * pi * 20 * speed) * (1 / 780.0 - 1 / 1180.0);
    EXPECT_NEAR(cooling.duration[track.tiles.slotOf({65, 0, 19})], expected, 0.03 * expected);
    EXPECT_EQ(cooling.duration[track.tiles.slotOf({65, 19, 19})], 0);

    const Cooling::Summary all = cooling.summarise();
    EXPECT_LT(all.shortest, all.mean);
    EXPECT_LT(all.mean, all.longest);
    EXPECT_EQ(cooling.summarise().volume, 0);
}
