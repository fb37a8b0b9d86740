// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/BeadSearch.hpp"

#include "scans/SimulatedScan.hpp"
#include "support/Scratch.hpp"
#include "support/SharedData.hpp"

namespace meltTrack
{

namespace
{

using MeasuredWall = WithSharedData;

void expectToFind(const SimulatedScan& scan, const BeadProfile& profile)
{
    const Bead& bead = profile.fits[0].best.bead;
    EXPECT_EQ(shapeNames()[static_cast<int>(bead.shape)], scan.shape);
    EXPECT_NEAR(bead.width / scan.width, 1, 0.02);
    EXPECT_NEAR(bead.height / scan.height, 1, 0.02);
}

void expectToFind(const SimulatedScan& scan)
{
    expectToFind(scan, findBead(scan.triangles(), {}));
}

TEST(BeadSearch, FindsEachShapeAtAnyOrientation)
{
    Random random(5);
    for (int trial = 0; trial < 9; ++trial)
    {
        SCOPED_TRACE(trial);
        expectToFind({.shape = shapeNames()[1 + trial % 3],
                      .height = 1.2 + 2.6 * random.uniform(),
                      .turns = {7 * random.uniform(), 7 * random.uniform(), 7 * random.uniform()},
                      .seed = random.below(1000)});
    }
}

TEST(BeadSearch, CopesWithAwkwardScans)
{
    const std::map<std::string, SimulatedScan> scans{
        {"no noise", {.noise = 0}},
        {"little plate", {.shape = "arc", .plateWidth = 11, .turns = {1, 2, 3}}},
        {"much plate", {.plateWidth = 100, .plateLength = 200, .columns = 300, .rows = 150}},
        {"shorter than wide",
         {.shape = "cosine", .plateLength = 5, .rows = 20, .turns = {1, 0, 0}}},
        {"half circle", {.shape = "arc", .height = 4}},
        {"in metres",
         {.width = 8e-3, .height = 2e-3, .length = 0.06, .plateWidth = 0.02, .plateLength = 0.08}},
        {"wandering", {.shape = "cosine", .wander = 0.6}},
        {"few strays", {.plateWidth = 13, .strayShare = 0.002}},
        {"warped", {.warp = 0.4}},
        {"strays", {.shape = "arc", .strayShare = 0.03, .turns = {2, 1, 0}}},
        {"long triangles", {.shape = "cosine", .plateLength = 25, .rows = 1, .noise = 0}}};
    for (const auto& [name, scan] : scans)
    {
        SCOPED_TRACE(name);
        EXPECT_NO_THROW(expectToFind(scan));
    }
}

TEST(BeadSearch, TakesTheTopFaceOfASolid)
{
    const SimulatedScan scan{.shape = "cosine"};
    Cloud solid = scan.points();
    for (ScanPoint point : SimulatedScan{.height = 1e-9}.points())
    {
        point[2] -= 5;
        solid.push_back(point);
    }
    expectToFind(scan, findBead({solid}, {}));
}

TEST(BeadSearch, ReadsTiltedProfileLinesWithAnInvertedAxis)
{
    const SimulatedScan scan{.shape = "arc"};
    for (const int count : {1, 40})
    {
        Random random(1);
        Cloud lines;
        for (int i = 0; i < 300 * count; ++i)
        {
            const double x = 0.06 * (i % 300 - 150);
            const int line = i / 300;
            lines.push_back(
                {x, 1.0 * line, 140 + 0.02 * x - scan.heightAt(x, 0) + 0.025 * random.normal()});
        }
        expectToFind(scan, findBead({lines, true}, {}));
    }
}

TEST(BeadSearch, RefusesWhatIsNotOneBead)
{
    const auto expectRefusal = [](const Cloud& cloud, const std::string& text)
    { EXPECT_THAT([&] { findBead({cloud}, {}); }, failsWith(text)); };
    const SimulatedScan flat{.width = 1e-9, .turns = {1, 2, 3}};
    expectRefusal(flat.points(), "no bead found");
    expectRefusal(SimulatedScan{.width = 1e-9, .strayShare = 0.02}.points(), "no bead found");
    expectRefusal(SimulatedScan{.width = 1e-9, .noise = 0, .warp = 1}.points(), "no bead found");
    expectRefusal(SimulatedScan{.plateWidth = 7}.points(), "no bead found");
    expectRefusal(SimulatedScan{.length = 7}.points(), "no bead found");
    expectRefusal(Cloud(100, {1, 2, 3}), "span no surface");

    const SimulatedScan spiky{.width = 1e-9, .strayShare = 0.001};
    EXPECT_THAT([&] { findBead(spiky.triangles(), {}); }, failsWith("no bead found"));

    Cloud twins = SimulatedScan{}.points();
    for (ScanPoint point : SimulatedScan{}.points())
    {
        point[0] += 24;
        twins.push_back(point);
    }
    expectRefusal(twins, "more than one ridge");
}

TEST(BeadSearch, TakesAFlatToppedTrackWithItsMisfit)
{
    const BeadProfile box = findBead({SimulatedScan{.shape = "box"}.points()}, {});
    EXPECT_GT(box.misfit(), 0.12);
    EXPECT_NEAR(box.fits[0].best.bead.area() / (8 * 2.5), 1, 0.15);
}

TEST(ShapeFit, GivesTheHatchAtWhichOverlapFillsTheValley)
{
    for (const ShapeFit& fit : findBead({SimulatedScan{}.points()}, {}).fits)
    {
        double overlap = 0;
        double valley = 0;
        for (int i = 0; i < 1000; ++i)
        {
            const double across = fit.best.centre + fit.best.bead.flatHatch() * (i + 0.5) / 1000;
            const double own = fit.best.heightAt(across);
            const double next = fit.best.heightAt(across - fit.best.bead.flatHatch());
            overlap += std::min(own, next);
            valley += fit.best.bead.height - std::max(own, next);
        }
        EXPECT_NEAR(overlap / valley, 1, 1e-3);
        EXPECT_LE(fit.mse, fit.threePointMse);
        EXPECT_NEAR(fit.threePoint.bead.width, 8, 0.16);
        EXPECT_NEAR(fit.threePoint.bead.height, 2.5, 0.05);
    }
}

TEST(Crown, LaysWavyLinesOnEachOther)
{
    Random random(1);
    Cloud lines;
    for (int line = 0; line < 50; ++line)
    {
        const double distance = 140 + random.normal();
        const double centre = random.normal();
        lines.push_back({centre - 1.3, 1.0 * line, distance + 6});
        for (int i = -20; i <= 20; ++i)
        {
            const double x = 0.06 * i;
            lines.push_back({centre + x, 1.0 * line,
                             distance - std::sqrt(2.25 - x * x) + 0.005 * random.normal()});
        }
    }
    const Bead crown = findBead({lines, true}, {.isCrown = true}).fits[0].best.bead;
    EXPECT_EQ(crown.shape, Bead::Shape::arc);
    EXPECT_NEAR(crown.height / 2 + crown.width * crown.width / (8 * crown.height), 1.5, 0.03);
}

TEST_F(MeasuredWall, AsksForTheCrownOptionAndThenFitsTheCrown)
{
    const Path file = sharedData("beads/wall_profiles.csv");
    EXPECT_THAT([&] { profileOfScan(file, {}); }, failsWith("add the option -crown"));
    const BeadProfile crown = profileOfScan(file, {.isCrown = true});
    EXPECT_NEAR(crown.fits[0].best.bead.width, 1.9, 0.4);
    EXPECT_NEAR(crown.fits[0].best.bead.height, 0.5, 0.25);
    EXPECT_LT(crown.misfit(), 0.05);
}

} // namespace

} // namespace meltTrack
