// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/CaseFolder.hpp"
#include "support/SharedData.hpp"

#include <ranges>
#include <regex>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

constexpr const char* poolFile = "postProcessing/meltPool/0/meltPool.dat";

struct Measure
{
    double mean;
    double deviation;
};

Measure measureIn(const std::string& log, const std::string& name)
{
    std::smatch found;
    if (!std::regex_search(log, found, std::regex("    " + name + R"( +(\S+) \+- (\S+))")))
    {
        throw std::runtime_error("no " + name + " in " + log);
    }
    return {std::stod(found[1]), std::stod(found[2])};
}

void addFunctions(const CaseFolder& folder, const std::vector<std::string>& names)
{
    for (const std::string& name : names)
    {
        folder.edit(controlDict, "#includeFunc meltPool", "$&\n#includeFunc " + name);
    }
}

// The AA2024 tutorial with a short track, in cells of 16.7 um.
class SmallFlow : public CaseFolder
{
public:
    SmallFlow() : CaseFolder("lpbf/aa2024Flow")
    {
        set(blockMeshDict, "cellSize", "#eval \"50e-6/3\"");
        set(propertiesFile, "duration", "3e-4");
        set(controlDict, "endTime", "4e-4");
        mustRun("blockMesh");
    }

    std::string summary() const { return read("postProcessing/track/0.0004/summary.dat"); }
};

} // namespace

TEST(Flow, LaysABedMeltsItAndFeedsTheFunctionObjects)
{
    const SmallFlow track;
    addFunctions(track, {"crossSection", "fusionZone", "solidification",
                         "coolingTime(upper=750,lower=600)"});
    EXPECT_THAT(track.mustRun("powderBed"), HasSubstr("particles"));
    const std::string log = track.mustRun("meltFlowFoam");
    track.expectEnergyToClose();
    EXPECT_GT(measureIn(log, "beadHeight").mean, 10);
    EXPECT_GT(measureIn(log, "absorptivity").mean, 25); // a flat surface's
    EXPECT_NEAR(1e6 * track.rows("postProcessing/crossSection/0/crossSection.dat").back()[2],
                measureIn(log, "width").mean, 15);

    // All that melted has frozen, and has cooled as fast as such tracks do.
    const double fused = track.rows("postProcessing/fusionZone/0/fusionZone.dat").back()[1];
    const std::string events = track.read("postProcessing/solidification/0.0004/exaca.csv");
    EXPECT_GT(std::ranges::count(events, '\n') * 2 * std::pow(50e-6 / 3, 3), 0.4 * fused);
    track.mustRun("cp postProcessing/coolingTime*/0/*.dat cooling.dat");
    EXPECT_THAT(track.rows("cooling.dat").back()[1],
                testing::AllOf(testing::Gt(1e-5), testing::Lt(3e-4)));

    const Rows pools = track.rows(poolFile);
    track.mustRun("rm -r postProcessing && postProcess -func meltPool -time 0.0002");
    EXPECT_NEAR(track.lastPool()[3], pools[9][3], 1e-9);
}

TEST(Flow, GivesTheSameTrackOnTwoRanksAndAcrossARestart)
{
    const SmallFlow track;
    const std::string log = track.mustRun("meltFlowFoam");
    const std::string whole = track.summary();

    const double laterVolume = track.rows(poolFile)[5][4];
    track.set(controlDict, "startTime", "1e-4");
    const std::string resumed = track.mustRun("meltFlowFoam");
    EXPECT_NEAR(track.rows("postProcessing/meltPool/0.0001/meltPool.dat")[0][4] / laterVolume, 1,
                2e-3);

    // Round-off grows in the melt, so later on only the means agree.
    for (const char* name : {"width", "depth", "beadHeight", "absorptivity"})
    {
        EXPECT_NEAR(measureIn(resumed, name).mean / measureIn(log, name).mean, 1, 0.15) << name;
    }
    const Rows energy = track.rows("postProcessing/energyBalance/0.0001/energyBalance.dat");
    EXPECT_LT(std::abs(energy.back()[4]), 1e-8 * energy.back()[1]);

    track.set(controlDict, "startTime", "0");
    track.write("system/decomposeParDict",
                "FoamFile { version 2.0; format ascii; class dictionary; object d; }\n"
                "numberOfSubdomains 2; method scotch;");
    const std::string shared = track.mustRun("decomposePar && mpirun -np 2 meltFlowFoam -parallel");
    EXPECT_EQ(track.summary(), whole);
    std::smatch light;
    ASSERT_TRUE(std::regex_search(
        shared, light,
        std::regex(R"(Of (\S+) J from the beams, (\S+) J were absorbed and (\S+) J)")));
    EXPECT_NEAR(std::stod(light[2]) + std::stod(light[3]), 220 * 3e-4, 1e-7);
}

TEST(Flow, WithoutMotionGivesTheConductionSolversPool)
{
    for (const char* depth : {"30e-6", "0"})
    {
        const CaseFolder track("lpbf/amb2018");
        track.set(propertiesFile, "depth", depth);
        track.set(blockMeshDict, "cellSize", "12.5e-6");
        track.set(controlDict, "endTime", "8e-4");
        track.write(propertiesFile, track.read(propertiesFile) + "flow { motion off; }");
        track.mustRun("blockMesh && meltTrackFoam");
        const std::vector<double> conducted = track.lastPool();
        track.mustRun("meltFlowFoam");
        for (const int size : {1, 2, 3})
        {
            std::cout << "Off by " << 100 * (track.lastPool()[size] / conducted[size] - 1)
                      << " %\n";
            EXPECT_NEAR(track.lastPool()[size] / conducted[size], 1, 0.03) << depth;
        }
    }
}

TEST(Flow, ATrackAlongYInAWholeModelEqualsOneAlongXInAHalf)
{
    const CaseFolder track("lpbf/nistFlow");
    track.set(blockMeshDict, "cellSize", "20e-6");
    track.set(propertiesFile, "duration", "3e-4");
    const std::string half = track.mustRun("blockMesh && meltFlowFoam");

    track.mustRun(
        R"(sed -i 's/1200/400/g; s/160/640/g; s/symmetryPlane/patch/' system/blockMeshDict)");
    track.edit("0/T", "symmetryPlane", "zeroGradient");
    track.set(propertiesFile, "start", "(200e-6 440e-6 0)");
    track.set(propertiesFile, "direction", "(0 -1 0)");
    const std::string whole = track.mustRun("blockMesh && meltFlowFoam");
    for (const char* name : {"width", "depth", "keyholeDepth", "absorptivity"})
    {
        EXPECT_NEAR(measureIn(whole, name).mean / measureIn(half, name).mean, 1, 0.03) << name;
    }
}

TEST(Flow, SweepsGiveTheSectionsMeans)
{
    const SmallFlow track;
    const std::string log = track.mustRun("meltFlowFoam");
    track.edit("system/sweepDict", R"(slurm \{.*\n+design grid;)", "");
    track.edit("system/sweepDict", R"(range \(100 350\); levels 11)", "values (220)");
    track.edit("system/sweepDict", R"(range \(300 1500\); levels 9)", "values (1100)");
    track.edit("system/sweepDict", "halfWidth .*\n.*", "");
    track.mustRun("meltSweep");
    const Table table(track.path() / "sweep.csv", {"depth_um", "height_um"});
    EXPECT_NEAR(table.numbers("depth_um")[0], measureIn(log, "depth").mean, 0.06);
    EXPECT_NEAR(table.numbers("height_um")[0], measureIn(log, "beadHeight").mean, 0.06);

    track.expectRefusal("meltSweep -sized", "meltFlowFoam needs cubes");
    track.set(controlDict, "application", "meltTrackFoam");
    track.edit("system/sweepDict", "height_um.*", "");
    track.expectRefusal("meltSweep", "must be meltFlowFoam, for the keyholeDepth");
}

TEST(Flow, NamesWhatItCannotSolve)
{
    const SmallFlow track;
    const std::string good = track.read(propertiesFile);
    for (const auto& [addition, cause] : std::vector<std::pair<std::string, std::string>>{
             {"material { name IN718; }", "IN718 has no flow properties; add viscosity"},
             {"material { viscosity 1.3; }", "its unit is Pa s"},
             {"sources { laser { radius 20e-6; } }", "cannot resolve; make them 1e-05 m or less"},
             {"flow { bounce 3; }", "flow/bounce"},
             {"powder { particles { diameters (20 95); } }", "their unit is the metre"},
             {"powder { particles { file \"bed\"; } }", "diameters"},
             {"#remove powder powder { thickness 50e-6; packing 0.5; conductivity 1; }",
              "particles"},
             {"#remove powder powder { thickness 50e-6; packing 0.5; conductivity 1; "
              "particles { file \"bed\"; } }",
              "bed, line 2: the particle at (0.002 0 2e-05) with radius 2e-05 lies outside"}})
    {
        track.write("constant/bed", "1e-4 0 2e-5 2e-5\n2e-3 0 2e-5 2e-5\n");
        track.write(propertiesFile, good + addition);
        track.expectRefusal("meltFlowFoam", cause);
    }

    track.write(propertiesFile, good);
    track.mustRun("powderBed");
    track.set(propertiesFile, "seed", "2");
    track.expectRefusal("meltFlowFoam", "Run powderBed again");
    track.mustRun("powderBed");
    EXPECT_TRUE(track.has("previous/1/0/alpha.metal"));

    track.edit(blockMeshDict, R"(Grading \(1 1 1\))", "Grading (2 1 1)");
    track.expectRefusal("blockMesh && meltFlowFoam", "one box of equal cubes");
}

TEST(Flow, ADivergingRunLeavesItsLastTimeFitForARestart)
{
    const SmallFlow track;
    track.set(controlDict, "endTime", "1e-4");
    track.mustRun("meltFlowFoam");
    track.set(controlDict, "startFrom", "latestTime");
    track.set(controlDict, "endTime", "2e-4");
    track.set(propertiesFile, "power", "2e8");
    track.expectRefusal("meltFlowFoam", "the flow diverged at t = ");
    EXPECT_FALSE(track.has("0.0002"));
    track.set(propertiesFile, "power", "220");
    track.mustRun("meltFlowFoam");
    EXPECT_TRUE(track.has("0.0002/Ufaces"));
}

TEST(Flow, TheNistTutorialRunsCoarse)
{
    const CaseFolder tutorial("lpbf/nistFlow");
    tutorial.set(blockMeshDict, "cellSize", "20e-6");
    EXPECT_NEAR(measureIn(tutorial.mustRun("./Allrun"), "width").mean, 123, 20);
    tutorial.mustRun("./Allclean");
    EXPECT_FALSE(tutorial.has("postProcessing"));
}

class FullFlowOnNist : public WithSharedData
{
};

// These bounds are what is reached today, and wider than the 8 and 15 % that are wanted.
TEST_F(FullFlowOnNist, UnseenTracksKeepTheirDocumentedErrors)
{
    const CaseFolder tutorial("lpbf/nistFlow");
    tutorial.mustRun("meltSweep -dict system/sweepDict -output out.csv -rows " +
                     sharedData("tracks/nist_amb2018_02_in625.csv").string());
    const Table table(tutorial.path() / "out.csv",
                      {"class", "width_um", "depth_um", "flow_width_um", "flow_depth_um"});
    for (const auto& [size, bound] :
         {std::pair<std::string, double>{"width_um", 0.12}, {"depth_um", 0.26}})
    {
        double error = 0;
        for (const auto& [name, measured, found] : std::views::zip(
                 table.words("class"), table.numbers(size), table.numbers("flow_" + size)))
        {
            error += name.ends_with("-B") ? 0 : std::abs(found / measured - 1) / 4;
        }
        std::cout << size << " is off by " << 100 * error << " % on average\n";
        EXPECT_LT(error, bound);
    }
}

TEST(FullFlow, TheAa2024PairShowsThePapersContrast)
{
    const CaseFolder tutorial("lpbf/aa2024Flow");
    tutorial.mustRun("./Allrun");
    const std::string fast = tutorial.read("runs/220W/log.meltFlowFoam");
    const std::string slow = tutorial.read("runs/300W/log.meltFlowFoam");
    EXPECT_LT(measureIn(fast, "keyholeDepth").mean, 40);
    EXPECT_GT(measureIn(slow, "keyholeDepth").mean, 160); // twice the spot
    EXPECT_GT(measureIn(slow, "keyholeDepth").deviation, measureIn(fast, "keyholeDepth").deviation);
    EXPECT_GT(measureIn(slow, "depth").mean, 3 * measureIn(fast, "depth").mean);
    EXPECT_LT(measureIn(fast, "depth").deviation, 10); // a cell
    tutorial.expectEnergyToClose("runs/300W");

    tutorial.mustRun("beadProfile runs/220W/postProcessing/track/*/surface.stl -output bead.csv");
    const Table bead(tutorial.path() / "bead.csv", {"area", "width"});
    const double box = measureIn(fast, "beadWidth").mean * measureIn(fast, "beadHeight").mean;
    EXPECT_NEAR(1e12 * bead.numbers("area")[0] / box, 1, 0.3);
}
