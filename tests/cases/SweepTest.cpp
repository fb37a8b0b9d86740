// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/CaseFolder.hpp"

using namespace meltTrack;
using testing::ElementsAre;
using testing::HasSubstr;

namespace
{

constexpr const char* sweepDict = "system/sweepDict";

class PowderBedTrack : public CaseFolder
{
public:
    PowderBedTrack() : CaseFolder("lpbf/amb2018") {}

    std::vector<double> numbers(const std::string& column, const Path& file = "sweep.csv") const
    {
        return Table(path() / file, {column}).numbersOrBlanks(column);
    }

    std::vector<std::string> verdicts() const
    {
        const Table table(path() / "sweep.csv", {"simulation"});
        const std::vector<std::string_view> words = table.words("simulation");
        return {words.begin(), words.end()};
    }

    // Makes the case's solver a script that runs a line first.
    std::string withSolver(const std::string& line) const
    {
        set(controlDict, "application", "mySolver");
        write("bin/mySolver", fmt::format("#!/bin/sh\n{}\nexec meltTrackFoam\n", line));
        return "chmod +x bin/mySolver; PATH=$PWD/bin:$PATH; ";
    }
};

} // namespace

TEST(Sweep, GivesTheReferencePoolsOfTheDedCase)
{
    const CaseFolder folder("ded/singleTrack");
    folder.write("in.csv", "sources/laser/power,sources/laser/speed\n1500,0.01\n2000,0.006\n");
    folder.mustRun("meltSweep -rows in.csv -output out.csv");
    const Rows reference{{2.874, 2.534, 0.598}, {4.312, 3.587, 1.331}};
    const Rows rows = folder.rows("out.csv");
    ASSERT_EQ(rows.size(), 2);
    for (int i = 0; i < 6; ++i)
    {
        EXPECT_NEAR(1e3 * rows[i / 3][2 + i % 3] / reference[i / 3][i % 3], 1, 0.03) << i;
    }
}

TEST(Sweep, ReadsASpreadsheetInItsOwnUnitsAndFlagsTracks)
{
    const PowderBedTrack folder;
    folder.write(sweepDict, R"x(file "my tracks.csv"; columns {
        "P [W]" { entry "sources/laser/power"; }
        "v (mm/s)" { entry "sources/laser/speed"; scale 1e-3; }
        width { result width; scale 1e-6; } })x");
    folder.write("my tracks.csv",
                 "May\r\np [w];v (mm/s);width\r\n179,2;800;123\r\n\r\n10;800;\r\n;800;1\r\n"
                 "220;1150;106\r\n3000;300;\r\n179,2;100;\r\n");
    EXPECT_THAT(folder.mustRun("meltSweep"),
                HasSubstr("1 of 6 rows have blank cells, and are not simulated: line 6"));
    EXPECT_THAT(folder.verdicts(),
                ElementsAre("ok", "unmelted", "blank", "ok", "boundary", "unsettled"));
    const std::vector<double> own = folder.numbers("width_simulated");
    EXPECT_NEAR(own[0], 133.8, 4); // AdditiveFOAM's, at 10 um

    folder.mustRun("meltSweep -sized");
    EXPECT_THAT(folder.verdicts(), ElementsAre("ok", "unmelted", "blank", "ok", "ok", "ok"));
    EXPECT_NEAR(folder.numbers("width_simulated")[3] / own[3], 1, 0.03);
    EXPECT_TRUE(folder.has("previous/1/sweep.csv"));
}

TEST(Sweep, ReachesVariablesWordsAndOtherFiles)
{
    const PowderBedTrack folder;
    folder.edit(propertiesFile, "depth +30e-6", R"(depth #eval "$$radius*0.6")");
    folder.write(
        "in.csv",
        "sources/laser/radius,sources/laser/type,system/blockMeshDict/cellSize,initialTemperature\n"
        "100e-6,gaussian,25e-6,600\n");
    folder.mustRun("meltSweep -rows in.csv");

    const PowderBedTrack byHand;
    byHand.set(propertiesFile, "radius", "100e-6");
    byHand.set(propertiesFile, "depth", "60e-6");
    byHand.set(propertiesFile, "type", "gaussian");
    byHand.set(blockMeshDict, "cellSize", "25e-6");
    byHand.set("0/T", "internalField", "uniform 600");
    byHand.mustRun("blockMesh && meltTrackFoam");
    const Rows history = byHand.rows("postProcessing/meltPool/0/meltPool.dat");
    const auto last = std::ranges::find_if(history, [](auto& row) { return row[0] > 2.45e-3; });
    EXPECT_NEAR(folder.numbers("depth")[0] / (*last)[3], 1, 0.005);
}

TEST(Sweep, TakesALayerOfNoThicknessForABarePlate)
{
    const CaseFolder folder;
    folder.write("in.csv", "powder/thickness\n0\n30e-6\n");
    const std::string track = " -alloy SS316L -power 200 -speed 0.8 -spot 80um";
    folder.mustRun("meltNewCase a -layer 60um" + track + " && meltSweep -case a -rows in.csv");
    folder.write("in.csv", "sources/laser/power\n200\n");
    folder.mustRun("meltNewCase b" + track + " && meltSweep -case b -rows in.csv");
    const Rows covered = folder.rows("a/sweep.csv");
    EXPECT_EQ(covered[0][3], folder.rows("b/sweep.csv")[0][3]);
    EXPECT_LT(covered[1][3], covered[0][3] - 10e-6);
}

TEST(Sweep, RunsOnlyWhatIsMissingAfterAKillAFailureOrAChange)
{
    const PowderBedTrack folder;
    const std::string design = R"(columns { P { entry "sources/laser/power"; values (150 160 170)";
    folder.write(sweepDict, design + "); } }");
    const std::string start = folder.withSolver(fmt::format(
        R"(if grep -q ' 160;' constant/meltTrackProperties && [ -e {0}/fault ]; then . {0}/fault; fi)",
        folder.path().string()));

    folder.write("fault", "kill -9 \"$(cat ../../../pid)\"; exit 1\n");
    EXPECT_NE(folder.run(start + "echo $$ >pid; exec meltSweep -jobs 1").exitCode, 0);
    EXPECT_FALSE(folder.has("sweep.csv"));

    folder.write("fault", "echo out of licences; exit 1\n");
    const Outcome failed = folder.run(start + "meltSweep");
    EXPECT_NE(failed.exitCode, 0);
    EXPECT_THAT(failed.output,
                testing::AllOf(HasSubstr("Ran 2 cases"), HasSubstr("out of licences")));
    EXPECT_THAT(folder.verdicts(), ElementsAre("ok", "failed", "ok"));

    folder.write(sweepDict, design + " 150 180); } }");
    folder.write(propertiesFile, folder.read(propertiesFile) + "// a remark\n");
    EXPECT_THAT(folder.mustRun(start + "rm fault; meltSweep"), HasSubstr("Ran 2 cases"));
    const double before = folder.numbers("width")[0];
    folder.set(propertiesFile, "absorptivity", "0.4");
    EXPECT_THAT(folder.mustRun(start + "meltSweep"), HasSubstr("Ran 4 cases"));
    EXPECT_GT(folder.numbers("width")[0], before);
}

TEST(Sweep, RefusesNonsenseBeforeAnythingRuns)
{
    const PowderBedTrack folder;
    const auto refuses = [&](const std::string& table, const std::string& cause)
    {
        folder.write("in.csv", table);
        folder.expectRefusal("meltSweep -rows in.csv", cause);
    };
    refuses("sources/lazer/power\n1\n", "the case has no entry sources/lazer/power");
    refuses("sources/laser/powr\n1\n", "powr is an unknown key");
    refuses("sources/laser/radius\n50e-6\n50\n",
            "in.csv, line 3: sources/laser/radius would be 50 m");
    refuses("sources/laser/absorptivity\n35\n", "between 0 and 1");
    refuses("sources/laser/power\nhigh\n", "must be a number");
    refuses("sources/laser/type\na; #exit\n", "one word");
    refuses("power,speed\n1,2\n", R"("power", "speed")");
    folder.write("in.csv", "sources/laser/speed\n1\n");
    folder.expectRefusal("meltSweep -rows in.csv -output in.csv", "is an input");
    folder.write("scan", "mode\n1 0 0 0 0 0\n0 2e-3 0 0 179 0.8\n");
    folder.edit(propertiesFile, R"(start [^}]*)", "file \"scan\"; format additiveFoam; ");
    folder.expectRefusal("meltSweep -rows in.csv", "the path's file overrides it");
    folder.write(sweepDict, "\ndesing grid;");
    folder.expectRefusal("meltSweep", "sweepDict, line 2: desing");
    EXPECT_FALSE(folder.has("sweep"));

    folder.write("in.csv", "sources/laser/absorptivity\n0.3\n");
    folder.mustRun("rm system/sweepDict; meltSweep -rows in.csv");
    EXPECT_NEAR(folder.numbers("width")[0], 133e-6, 4e-6);
}

TEST(Sweep, WritesARandomRunSheetWithoutACase)
{
    const CaseFolder folder;
    folder.write(
        "plan", "design boxBehnken; centrePoints 5; replicates 2; columns { I { range (140 180); } "
                "v { range (20 28); } wire { range (160 240); } w { result width; } }");
    folder.mustRun("meltSweep -dict plan -runSheet sheet.csv");
    const Rows rows = folder.rows("sheet.csv");
    EXPECT_EQ(rows.size(), 34);
    EXPECT_EQ(std::ranges::count_if(rows, [](auto& row)
                                    { return row[2] == 160 && row[3] == 24 && row[4] == 200; }),
              10);
    EXPECT_FALSE(std::ranges::is_sorted(rows, {}, [](auto& row) { return row[1]; }));
    folder.expectRefusal("meltSweep -dict plan -runSheet sheet.csv", "exists already");
}

TEST(Sweep, GivesLabelsToTheNetwork)
{
    const SmallTrack folder;
    folder.write(sweepDict, R"(design latinHypercube; samples 3; columns {
        P { entry "sources/laser/power"; range (1500 2000); } v { entry "sources/laser/speed"; range (6e-3 10e-3); } })");
    folder.edit(pinnDict, R"(labels \(.*)", "labels (sweep); training { steps 20; }");
    EXPECT_THAT(folder.mustRun("blockMesh && meltSweep && pinnTrain"),
                HasSubstr("3 labelled cases"));
}

TEST(FullSweep, RunsAsASlurmArray)
{
    const PowderBedTrack folder;
    folder.write(
        sweepDict,
        R"(mesh sized; columns { P { entry "sources/laser/power"; range (150 200); levels 4; } })");
    const std::string start = folder.withSolver("echo \"$SLURM_ARRAY_TASK_ID\" >task");
    folder.mustRun(start + "meltSweep -output local.csv && rm -r sweep");

    // The first meltSweep is killed while it waits, and the second picks its array up.
    folder.write("twice",
                 "meltSweep -slurm & until [ -e sweep/slurmJob ]; do sleep 0.1; done; kill -9 $!\n"
                 "meltSweep -slurm\n");
    EXPECT_THAT(
        folder.mustRun(start + MELTTRACK_SOURCE "/tests/slurm/withSlurm timeout 100 bash twice"),
        HasSubstr("Ran 0 cases"));
    EXPECT_EQ(folder.numbers("width"), folder.numbers("width", "local.csv"));
    EXPECT_EQ(folder.mustRun("sort sweep/cases/*/task"), "0\n1\n2\n3\n");
}
