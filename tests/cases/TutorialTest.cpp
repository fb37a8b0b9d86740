// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/CaseFolder.hpp"

#include <nlohmann/json.hpp>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

nlohmann::json errorsOf(const CaseFolder& track)
{
    const auto errors = nlohmann::json::parse(track.read("constant/pinn/model.json"))["validation"];
    std::cout << errors.dump() << '\n';
    return errors;
}

void expectWithin(const CaseFolder& track, double mape, double kelvin, double pool)
{
    const nlohmann::json errors = errorsOf(track);
    EXPECT_EQ(errors["settings"].size(), 8);
    EXPECT_LE(errors["worstMapePercent"], mape);
    EXPECT_LE(errors["largestErrorKelvin"], kelvin);
    EXPECT_THAT(errors["worstPoolPercent"].get<std::vector<double>>(),
                testing::Each(testing::Le(pool)));
}

// The first value of a calibration in the folder that matches a pattern of the shell.
double fittedIn(const CaseFolder& study, const std::string& folder)
{
    study.mustRun(fmt::format("cp {}/calibration/fitted.csv runs", folder));
    return Table(study.path() / "runs/fitted.csv", {"value"}).numbers("value").front();
}

// The recommended setting must be the fastest of the safe ones.
void expectRecommendation(const CaseFolder& study, const std::string& window)
{
    study.mustRun(fmt::format("cp {} runs/map.csv", window));
    const Table map(study.path() / "runs/map.csv", {"speed_mm_s", "safe", "recommended"});
    const std::vector<double> speeds = map.numbers("speed_mm_s");
    const std::vector<double> safe = map.numbers("safe");
    const std::vector<double> recommended = map.numbers("recommended");
    ASSERT_EQ(std::ranges::count(recommended, 1), 1);
    const auto best = std::ranges::find(recommended, 1) - recommended.begin();
    EXPECT_EQ(safe[best], 1);
    for (std::size_t row = 0; row < safe.size(); ++row)
    {
        EXPECT_LE(safe[row] * speeds[row], speeds[best]);
    }
}

} // namespace

TEST(Tutorial, AmBenchAgreesWithAdditiveFoam)
{
    const CaseFolder track("lpbf/amb2018");
    EXPECT_THAT(track.mustRun("./Allrun"),
                testing::ContainsRegex("length +3[0-9][0-9]\\.[0-9] +359"));

    track.expectEnergyToClose();

    // AdditiveFOAM's own pool on this mesh, at 2 ms.
    const std::vector<double> pool = track.rows("postProcessing/meltPool/0/meltPool.dat").at(19);
    EXPECT_EQ(pool[0], 2e-3);
    EXPECT_NEAR(pool[1] / 353e-6, 1, 0.03);
    EXPECT_NEAR(pool[2] / 131.2e-6, 1, 0.03);
    EXPECT_NEAR(pool[3] / 39.8e-6, 1, 0.03);
}

TEST(Tutorial, SingleTrackRunsAtAReducedSizeAndCleansUp)
{
    const SmallTrack track;
    track.set(controlDict, "writeFormat", "binary");
    track.write(pinnDict, track.read(pinnDict) + "training { steps 1000; }");
    const std::string files = track.mustRun("find . | sort");
    EXPECT_THAT(track.mustRun("./Allrun"), HasSubstr("worst"));
    track.expectEnergyToClose();
    const Rows map = track.rows("postProcessing/processMap.csv");
    ASSERT_EQ(map.size(), 21 * 21);
    EXPECT_GT(map.at(20 * 21).at(5), 1.5 * map.at(20).at(5)); // deeper when hot and slow
    EXPECT_THAT(track.read("postProcessing/processMap.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(track.read("postProcessing/solverVsNetwork.png"), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(track.mustRun("./Allclean && find . | sort"), files);
}

TEST(Tutorial, BeamShapesReportsBothReferencePools)
{
    const CaseFolder study("ded/beamShapes");
    EXPECT_THAT(study.mustRun("./Allrun"),
                testing::ContainsRegex("flatTop( +[0-9.]+){3} +2[0-9]{3} +[0-9]{3,4}\n"));
    const auto poolOf = [&](const std::string& shape)
    { return study.rows("runs/" + shape + "/postProcessing/meltPool/0/meltPool.dat").at(199); };
    EXPECT_NEAR(poolOf("gaussian")[1] / 3.472e-3, 1, 0.03);
    EXPECT_NEAR(poolOf("flatTop")[1] / 3.624e-3, 1, 0.03);
    study.expectEnergyToClose("runs/gaussian");
    study.expectEnergyToClose("runs/flatTop");
    EXPECT_LT(poolOf("flatTop")[5], poolOf("gaussian")[5]);
    EXPECT_THAT(study.read("runs/beamShapes.png"), testing::StartsWith("\x89PNG"));
}

TEST(Tutorial, WallAndRasterRunAtAReducedSizeAndCleanUp)
{
    const SmallWall wall;
    const SmallRaster raster;
    for (const auto& [build, summary, picture] :
         {std::tuple<const CaseFolder*, const char*, const char*>{&wall, "Before layer 3",
                                                                  "postProcessing/wall.png"},
          {&raster, "mm3 have melted", "postProcessing/raster.png"}})
    {
        const std::string files = build->mustRun("./Allclean && find . | sort");
        EXPECT_THAT(build->mustRun("./Allrun"), HasSubstr(summary));
        build->expectEnergyToClose();
        EXPECT_THAT(build->read(picture), testing::StartsWith("\x89PNG"));
        EXPECT_EQ(build->mustRun("./Allclean && find . | sort"), files);
    }
}

TEST(FullTutorial, WallHasTheInterlayerTemperaturesOfSmallSteps)
{
    const CaseFolder wall("ded/wall");
    const CaseFolder smallSteps("ded/wall");
    smallSteps.write(propertiesFile, smallSteps.read(propertiesFile) + "skipping off;");
    EXPECT_THAT(wall.mustRun("(cd " + smallSteps.path().string() +
                             " && ./Allrun >log.Allrun) & ./Allrun && wait $!"),
                HasSubstr("3.00 mm wide and 25.25 mm high"));
    wall.expectEnergyToClose();
    const Rows layers = wall.rows("postProcessing/interpass/0/interpass.dat");
    const Rows expected = smallSteps.rows("postProcessing/interpass/0/interpass.dat");
    ASSERT_EQ(layers.size(), 50);
    double largest = 0;
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        for (const int column : {3, 4, 5})
        {
            largest = std::max(largest, std::abs(layers[i][column] - expected.at(i)[column]));
        }
    }
    std::cout << "Interlayer temperatures differ by up to " << largest << " K\n";
    EXPECT_LT(largest, 2);
}

TEST(FullTutorial, RasterFusesItsPowderAndAWideHatchDoesNot)
{
    const auto unfusedWith = [](const std::string& hatch)
    {
        const CaseFolder raster("lpbf/raster");
        raster.edit(propertiesFile, "hatch [^;]*", "hatch " + hatch);
        raster.mustRun("./Allrun");
        raster.expectEnergyToClose();
        return raster.rows("postProcessing/fusionZone/0/fusionZone.dat").back()[3] / 0.12e-9;
    };
    EXPECT_LT(unfusedWith("100e-6"), 0.01);
    EXPECT_GT(unfusedWith("250e-6"), 0.1);
}

TEST(FullTutorial, SingleTrackMeetsTheNetworksTargets)
{
    const CaseFolder track("ded/singleTrack");
    track.mustRun("./Allrun");
    track.expectEnergyToClose();
    expectWithin(track, 0.15, 40, 1);
}

TEST(FullTutorial, SingleTrackMeetsThoseWithoutLabels)
{
    const CaseFolder track("ded/singleTrack");
    track.set(pinnDict, "labels", "()");
    track.mustRun("blockMesh && pinnTrain");
    expectWithin(track, 0.25, 60, 1.5);
}

TEST(FullTutorial, FiveParametersGivePoolsWithinThreePerCent)
{
    const CaseFolder track("ded/singleTrack");
    track.mustRun("blockMesh && pinnTrain -dict system/pinnDict.wide");
    expectWithin(track, 0.5, 60, 3);
}

TEST(FullTutorial, AmBenchWindowGivesPoolsWithinThreePerCent)
{
    const CaseFolder track("lpbf/amb2018");
    track.mustRun("blockMesh && pinnTrain");
    expectWithin(track, 0.5, 60, 3);
}

TEST(FullTutorial, BarePlateIsLearntWithoutLabels)
{
    const CaseFolder plate("ded/barePlate");
    plate.mustRun("./Allrun");
    plate.expectEnergyToClose();
    EXPECT_LE(errorsOf(plate)["worstRelativeL2Percent"], 0.3);
}

TEST(Tutorial, BarePlateRunsAtAReducedSizeAndCleansUp)
{
    const CaseFolder plate("ded/barePlate");
    plate.set(blockMeshDict, "cellSize", "1e-3");
    plate.edit(pinnDict, "0.2", "2");
    const std::string files = plate.mustRun("find . | sort");
    plate.mustRun("./Allrun");
    EXPECT_LE(errorsOf(plate)["worstRelativeL2Percent"], 2);
    EXPECT_TRUE(plate.has("3/TpinnError"));
    EXPECT_EQ(plate.mustRun("./Allclean && find . | sort"), files);
}

TEST(Tutorial, DlrPinnRunsAtAReducedSize)
{
    const CaseFolder study("ded/dlrPinn");
    EXPECT_THAT(study.mustRun("./Allrun 40 0.5e-3"), HasSubstr("Change in % for 1 % more"));
    const Rows nine = study.rows("runs/nineCases.csv");
    ASSERT_EQ(nine.size(), 9);
    EXPECT_EQ(nine.at(6).at(2), 83.3); // the paper's Table 3, at 1500 W and 6 mm/s
    EXPECT_THAT(study.read("runs/dlrPinn.png"), testing::StartsWith("\x89PNG"));
}

TEST(FullTutorial, DlrPinnLearnsTheNineCasesAndGainsByTransfer)
{
    const CaseFolder study("ded/dlrPinn");
    std::cout << study.mustRun("./Allrun");
    for (const std::vector<double>& row : study.rows("runs/nineCases.csv"))
    {
        EXPECT_LT(row.at(3), 6);
        EXPECT_NEAR(row.at(5) / row.at(8), 1, 0.2);
    }
    const auto lastLoss = [&](const std::string& run)
    { return study.rows("runs/" + run + "/constant/pinn/history.csv").back().at(1); };
    EXPECT_LT(lastLoss("2000W8"), lastLoss("coldStart"));
}

TEST(Tutorial, ThermocoupleRunsAtAReducedSize)
{
    const CaseFolder study("ded/thermocouple");
    study.edit("Allrun", "truth 0.25e-3", "truth 1e-3");
    study.edit("Allrun", "fit 0.5e-3", "fit 1e-3");
    study.mustRun("bash Allrun");
    EXPECT_NEAR(fittedIn(study, "runs/fit"), 40, 0.8);
}

TEST(Tutorial, OwnAlloyRunsAtAReducedSize)
{
    const CaseFolder study("lpbf/ownAlloy");
    study.mustRun("sed -i 's/^fineness 0.7/fineness 0.4/; s/levels 7/levels 3/; /keyhole/d' "
                  "system/*Dict && sed -i 3~2d simulatedTracks.csv && ./Allrun");
    EXPECT_NEAR(fittedIn(study, "runs/SS316L*"), 0.45, 0.045); // of the table's simulation
    expectRecommendation(study, "runs/*/window-*.csv");
}

TEST(FullTutorial, OwnAlloyEndsWithARecommendation)
{
    const CaseFolder study("lpbf/ownAlloy");
    EXPECT_THAT(study.mustRun("./Allrun"), HasSubstr("Simulated, not measured"));
    EXPECT_NEAR(fittedIn(study, "runs/SS316L*"), 0.45, 0.045);
    expectRecommendation(study, "runs/*/window-*.csv");
}

TEST(Tutorial, Aa2024WindowRunsAtAReducedSize)
{
    const CaseFolder study("lpbf/aa2024Window");
    study.edit("system/sweepDict", "levels 11", "levels 4");
    study.edit("system/sweepDict", R"(\(300 1500\); levels 9)", "(700 1500); levels 3");
    study.edit("system/sweepDict", "design grid;", "fineness 0.4;");
    EXPECT_THAT(study.mustRun("./Allrun"), HasSubstr("The 6 of 6 rows of runs/highPower.csv"));
    expectRecommendation(study, "runs/window.csv");
}

TEST(FullTutorial, Aa2024WindowPredictsPowersThatItHasNotSeen)
{
    const CaseFolder study("lpbf/aa2024Window");
    study.mustRun("./Allrun && sizePredict runs/auto.json runs/highPower.csv -output runs/out.csv");
    expectRecommendation(study, "runs/window.csv");
    for (const std::string size : {"width_um", "depth_um"})
    {
        const Table found(study.path() / "runs/out.csv", {size});
        const std::vector<double> solved = found.numbers(size);
        const std::vector<double> predicted = found.numbers(size + "_predicted");
        ASSERT_EQ(solved.size(), 18);
        double error = 0;
        for (std::size_t row = 0; row < solved.size(); ++row)
        {
            error += std::abs(predicted[row] / solved[row] - 1) / 18;
        }
        EXPECT_LT(error, 0.05) << size;
    }
}
