// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

using namespace meltTrack;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

namespace
{

constexpr const char* solve = "blockMesh && meltTrackFoam";

void expectSamePool(const std::vector<double>& a, const std::vector<double>& b, double tolerance)
{
    for (std::size_t column = 1; column <= 5; ++column)
    {
        EXPECT_NEAR(a.at(column) / b.at(column), 1, tolerance) << "column " << column;
    }
}

std::vector<double> plainPool()
{
    const SmallTrack track;
    track.mustRun(solve);
    return track.lastPool();
}

} // namespace

TEST(Solver, WritesTheDocumentedTables)
{
    const SmallTrack track;
    track.mustRun(solve);
    EXPECT_THAT(track.read("postProcessing/meltPool/0/meltPool.dat"),
                testing::ContainsRegex("# Time\\s+length\\s+width\\s+depth\\s+volume\\s+Tmax"));
    const Rows energy = track.rows("postProcessing/energyBalance/0/energyBalance.dat");
    ASSERT_EQ(energy.size(), 30);
    for (const std::vector<double>& row : energy)
    {
        EXPECT_NEAR(row[1], 450 * row[0], 1e-6);
        EXPECT_NEAR(row[2] + row[3], row[1], 1e-6);
    }
    EXPECT_NEAR(track.lastPool()[5], std::ranges::max(track.field("0.6/T")), 1e-5);
}

TEST(Solver, HonoursWriteControls)
{
    const auto timesWith = [](const std::vector<std::pair<std::string, std::string>>& entries)
    {
        const SmallTrack track;
        for (const auto& [key, value] : entries)
        {
            track.set(controlDict, key, value);
        }
        return track.mustRun("blockMesh >log && meltTrackFoam >log && foamListTimes | xargs");
    };
    EXPECT_EQ(timesWith({{"writeInterval", "0.15"}}), "0.15 0.3 0.45 0.6\n");
    EXPECT_EQ(timesWith({{"deltaT", "10"}}), "0.2 0.4 0.6\n");
    EXPECT_EQ(timesWith({{"writeControl", "timeStep"}, {"writeInterval", "12"}}), "0.24 0.48\n");
    EXPECT_EQ(timesWith({{"writeControl", "runTime; purgeWrite 1"}}), "0.6\n");
    EXPECT_EQ(timesWith({{"deltaT", "1e-9; adjustTimeStep yes"}}), "0.2 0.4 0.6\n");
}

TEST(Solver, EndsExactlyAtTheEndTime)
{
    const SmallTrack track;
    track.set(controlDict, "endTime", "0.305");
    track.mustRun(solve);
    EXPECT_EQ(track.lastPool()[0], 0.305);
}

TEST(Solver, GivesTheSamePoolOnARenumberedMesh)
{
    const SmallTrack track;
    track.mustRun("blockMesh && renumberMesh -overwrite && meltTrackFoam");
    expectSamePool(track.lastPool(), plainPool(), 1e-9);
}

TEST(Solver, AHalfModelReportsTheWholePart)
{
    const SmallTrack whole;
    whole.set(blockMeshDict, "halfWidth", "12e-3");
    whole.edit(blockMeshDict, "type symmetryPlane", "type patch");
    whole.edit("0/T", "type symmetryPlane", "type exposed");
    whole.set(propertiesFile, "start", "(5e-3 6e-3 0)");
    whole.mustRun(solve);
    expectSamePool(whole.lastPool(), plainPool(), 1e-6);
}

TEST(Solver, AGradedMeshAgreesWithAUniformOne)
{
    const SmallTrack uniform;
    uniform.set(blockMeshDict, "cellSize", "0.25e-3");
    uniform.mustRun(solve);
    const SmallTrack graded;
    graded.set(blockMeshDict, "cellSize", "0.35e-3");
    graded.edit(blockMeshDict, R"(\(1 1 1\))", "(1 4 0.25)");
    graded.edit(blockMeshDict, R"(\(1 1 1\))", "(1 4 1)");
    graded.mustRun(solve);
    expectSamePool(graded.lastPool(), uniform.lastPool(), 0.05);
}

TEST(Solver, CountsPatchOverridesAndFixedPatchesAsLosses)
{
    const auto lostWith = [](const std::string& bottom)
    {
        const SmallTrack track;
        track.set(blockMeshDict, "bottom", "-1e-3");
        track.edit("0/T", "type zeroGradient;", bottom);
        track.mustRun(solve);
        const std::vector<double> row =
            track.rows("postProcessing/energyBalance/0/energyBalance.dat").back();
        EXPECT_NEAR(row[2] + row[3], row[1], 1e-6);
        return row[2];
    };
    const double clamped = lostWith("type fixedValue; value uniform 293.15;");
    EXPECT_GT(clamped, 5 * lostWith("type zeroGradient;"));
    EXPECT_NEAR(lostWith("type exposed; h 1e9;") / clamped, 1, 0.15);
}

TEST(Solver, ARestartContinuesTheRun)
{
    const SmallTrack whole;
    whole.mustRun(solve);
    const SmallTrack halves;
    halves.set(controlDict, "endTime", "0.4");
    halves.mustRun(solve);
    halves.set(controlDict, "endTime", "0.6");
    halves.set(controlDict, "startFrom", "latestTime");
    halves.mustRun("meltTrackFoam");
    EXPECT_THAT(halves.field("0.6/T"), Pointwise(DoubleNear(0.01), whole.field("0.6/T")));
    EXPECT_THAT(halves.rows("postProcessing/energyBalance/0.4/energyBalance.dat").back(),
                Pointwise(DoubleNear(1e-4),
                          whole.rows("postProcessing/energyBalance/0/energyBalance.dat").back()));
    EXPECT_EQ(halves.lastPool()[0], 0.4);
}

TEST(Solver, ARestartMayChangeThePowerButNotMoveTheBeam)
{
    const SmallTrack track;
    track.set(controlDict, "writeFormat", "binary");
    track.mustRun(solve);
    track.set(controlDict, "endTime", "0.8");
    track.set(controlDict, "startFrom", "latestTime");
    track.set(propertiesFile, "speed", "6e-3");
    track.expectRefusal("meltTrackFoam", "the beam is not where it was");
    track.set(propertiesFile, "speed", "10e-3");
    track.set(propertiesFile, "power", "1000");
    track.mustRun("meltTrackFoam");
    EXPECT_NEAR(track.rows("postProcessing/energyBalance/0.6/energyBalance.dat").back()[1],
                270 + 60, 0.5);
}

TEST(Solver, SaysWhenTheBeamMissesThePart)
{
    const SmallTrack track;
    EXPECT_THAT(track.mustRun(solve), testing::Not(HasSubstr("Warning")));
    track.set(propertiesFile, "speed", "0.11"); // off the plate's end after 0.1 of 0.6 s
    EXPECT_THAT(track.mustRun(solve), HasSubstr("only 16.7 % of the beam's energy"));
}

TEST(Solver, ASecondRunKeepsTheFirstRunsResults)
{
    const SmallTrack track;
    track.mustRun(solve);
    const std::string first = track.read("0.6/T");
    const double firstDepth = track.lastPool()[3];
    track.set(propertiesFile, "power", "2000");
    EXPECT_THAT(track.mustRun("meltTrackFoam"), HasSubstr("previous/1"));
    EXPECT_EQ(track.read("previous/1/0.6/T"), first);
    EXPECT_GT(track.lastPool()[3], firstDepth);
    track.mustRun("meltTrackFoam -overwrite");
    EXPECT_FALSE(track.has("previous/2"));
}

TEST(Solver, PostProcessRepeatsTheFunctionObjects)
{
    const SmallTrack track;
    track.mustRun(solve);
    const std::vector<double> running = track.lastPool();
    track.mustRun("rm -r postProcessing && postProcess");
    expectSamePool(track.lastPool(), running, 1e-6);
    EXPECT_NEAR(track.rows("postProcessing/energyBalance/0/energyBalance.dat").back()[1], 270,
                1e-6);
    EXPECT_GT(track.rows("postProcessing/thermalLabels/0/labels.csv").size(), 1000);
}

TEST(Solver, ReadsDictionariesAsPeopleSaveThem)
{
    const SmallTrack track;
    track.set(propertiesFile, "power", "#eval{ 2*$_half }");
    track.edit(propertiesFile, "\nmaterial", "\n_half 750;\nmaterial");
    track.set(propertiesFile, "direction", "3(2 0 0)");
    track.write(propertiesFile, "\xEF\xBB\xBF" + track.read(propertiesFile));
    track.mustRun("sed -i 's/$/\\r/' constant/meltTrackProperties 0/T");
    track.mustRun(solve);
    expectSamePool(track.lastPool(), plainPool(), 1e-9);
}

TEST(Solver, LatentHeatIsOnUnlessTheCaseTurnsItOff)
{
    const SmallTrack byDefault;
    byDefault.edit(propertiesFile, "latentHeat +0;", "");
    byDefault.mustRun(solve);
    const SmallTrack stated;
    stated.set(propertiesFile, "latentHeat", "286e3");
    stated.mustRun(solve);
    expectSamePool(byDefault.lastPool(), stated.lastPool(), 1e-9);
    EXPECT_LT(byDefault.lastPool()[3], 0.97 * plainPool()[3]);
}

TEST(Solver, FollowsAScanFileInTheCaseOrItsConstantFolder)
{
    const SmallTrack track;
    track.edit(propertiesFile, R"(\n +bead\s+\{[^}]*\})", "");
    track.mustRun(solve);
    const std::vector<double> straight = track.lastPool();
    track.write("constant/scanPath",
                "Mode X Y Z Power Param\n1 5e-3 0 0 0 0\n0 25e-3 0 0 1500 0.01\n");
    track.set(propertiesFile, "power", "1"); // the file's watts override it
    for (const std::string file : {"scanPath", "constant/scanPath", "<constant>/scanPath"})
    {
        track.edit(propertiesFile, R"(\n +path\s+\{[^}]*\})",
                   "\n path { file \"" + file + "\"; format additiveFoam; }");
        track.mustRun("meltTrackFoam -overwrite");
        expectSamePool(track.lastPool(), straight, 1e-8);
    }
    track.expectRefusal("pinnTrain", "the network needs a straight path");
}

TEST(Solver, EveryMaterialOfTheLibraryMelts)
{
    const SmallTrack track;
    track.edit(propertiesFile, "latentHeat +0;", "");
    track.set(propertiesFile, "power", "4000");
    for (const auto& file :
         std::filesystem::directory_iterator(Path(MELTTRACK_SOURCE) / "etc/materials"))
    {
        track.set(propertiesFile, "name", file.path().filename());
        track.mustRun(solve);
        EXPECT_GT(track.lastPool()[3], 0) << file.path();
    }
}

// laplacianFoam is an independent implementation of conduction with constant properties.
TEST(Solver, AgreesWithLaplacianFoamOnACoolingBlock)
{
    const SmallTrack track;
    track.write(propertiesFile,
                "material { name IN625; density 8000; conductivity 20; specificHeat 500; }\n"
                "surface { h 5000; emissivity 0.9; ambient 300; } sources {}");
    track.write("constant/transportProperties",
                "FoamFile { class dictionary; format ascii; object d; } DT 5e-6;");
    track.write("system/fvSolution",
                "FoamFile { class dictionary; format ascii; object d; }\n"
                "solvers { T { solver PCG; preconditioner DIC; tolerance 1e-10; relTol 0; } }");
    track.set("0/T", "internalField", "uniform 1500");
    track.edit("0/T", "type zeroGradient;", "type fixedValue; value uniform 1000;");
    track.edit(controlDict, R"(functions[\s\S]*)", "");
    track.set(controlDict, "deltaT", "1e-3");
    track.mustRun(solve);
    const std::vector<double> ours = track.field("0.6/T");
    track.mustRun("laplacianFoam");
    EXPECT_LT(std::ranges::min(ours), 1000);
    EXPECT_THAT(ours, Pointwise(DoubleNear(1), track.field("0.6/T")));
}
