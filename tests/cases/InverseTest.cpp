// SPDX-License-Identifier: GPL-3.0-or-later
#include "cases/NetworkCase.hpp"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

// Solves the case, and writes a camera's view of the plate beside the bead, with 3 % noise.
void writeNoisySurface(const CaseFolder& track, const std::string& laser, double cellSize)
{
    std::vector<std::array<double, 2>> pixels;
    std::string places;
    for (int i = 0; i < 40; ++i)
    {
        const auto& [x, y] = pixels.emplace_back(
            std::array{(std::floor((4e-3 + 0.25e-3 * i) / cellSize) + 0.5) * cellSize,
                       1.5e-3 + (i % 3 + 1.5) * cellSize});
        places += fmt::format("({} {} -1e-6) ", x, y);
    }
    const std::string control = track.read(controlDict);
    track.write(controlDict, control +
                                 "functions { probes { type probes; libs (sampling); fields (T); "
                                 "probeLocations (" +
                                 places + "); } }");
    solvedPool(track, laser);
    track.write(controlDict, control);

    boost::random::mt19937 engine(1);
    boost::random::normal_distribution<double> noise(1, 0.03);
    std::string table = "t,x,y,z,T\n";
    for (const std::vector<double>& frame : track.rows("solved/postProcessing/probes/0/T"))
    {
        for (std::size_t i = 0; i < pixels.size(); ++i)
        {
            table += fmt::format("{},{},0,{}\n", frame[0], fmt::join(pixels[i], ","),
                                 frame.at(i + 1) * noise(engine));
        }
    }
    track.write("camera.csv", table);
}

double identifiedAbsorptivity(const CaseFolder& track, const std::string& training)
{
    track.write(pinnDict,
                "FoamFile { class dictionary; format ascii; object d; }\n"
                "unknowns { eta { entry \"sources/laser/absorptivity\"; range (0.2 0.5); } }\n"
                "measurements (camera.csv);" +
                    training);
    EXPECT_THAT(track.mustRun("pinnTrain"), HasSubstr("eta = "));
    return nlohmann::json::parse(track.read(modelJson))["identified"]["eta"];
}

// Asks for the width and depth of solved settings, and solves the answers. Returns the worst miss.
double worstInversion(const CaseFolder& track, const std::vector<std::array<double, 2>>& settings)
{
    const auto solve = [&](double power, double speed)
    { return solvedPool(track, fmt::format("power {}; speed {};", power, speed)); };
    std::string targets = "depth;Width\n";
    for (const auto& [power, speed] : settings)
    {
        const std::vector<double> pool = solve(power, speed);
        targets += fmt::format("{};{}\n", pool[2], pool[1]);
    }
    track.write("targets.csv", targets);
    track.mustRun("pinnPredict -targets targets.csv -output found.csv");
    EXPECT_THAT(track.read("found.csv"),
                testing::StartsWith("depth,Width,power,speed,length_predicted,"));
    double worst = 0;
    for (const std::vector<double>& row : track.rows("found.csv"))
    {
        const std::vector<double> pool = solve(row[2], row[3]);
        worst = std::max({worst, std::abs(pool[2] / row[0] - 1), std::abs(pool[1] / row[1] - 1)});
    }
    return 100 * worst;
}

} // namespace

TEST_F(Network, FindsSettingsThatGiveTheTargetPoolInTheSolver)
{
    EXPECT_LT(worstInversion(track, {{1620, 7.1e-3}, {1930, 9.2e-3}}), 3);
}

TEST_F(Network, KeepsGivenParametersAndReportsTheNearestPoolToOneOutOfReach)
{
    track.write("targets.csv", "speed,depth\n0.008,0.8e-3\n0.008,3e-3\n");
    track.expectRefusal(
        "pinnPredict -targets targets.csv -output found.csv",
        "targets.csv, line 3: no setting in the model's ranges gives this pool. The "
        "nearest is");
    const Rows found = track.rows("found.csv");
    EXPECT_NEAR(found.at(0).at(5), 0.8e-3, 1e-6);
    EXPECT_EQ(found.at(0).at(6), 1);
    EXPECT_EQ(found.at(1).at(2), 2000);
    EXPECT_EQ(found.at(1).at(6), 0);

    track.write("targets.csv", "speed,power,depth\n0.008,1600,1e-3\n");
    track.expectRefusal("pinnPredict -targets targets.csv -output found.csv", "nothing to find");
    track.write("targets.csv", "speed,size\n0.008,1e-3\n");
    track.expectRefusal("pinnPredict -targets targets.csv -output found.csv",
                        "named length or width");
}

TEST_F(Network, SensitivitiesOfThePoolAreTheSolvers)
{
    track.write("in.csv", "t,power,speed\n0.6,1750,0.008\n");
    track.mustRun("pinnPredict -pools in.csv -derivatives -output out.csv");
    EXPECT_THAT(track.read("out.csv"),
                HasSubstr("depth,dlength_dpower,dwidth_dpower,ddepth_dpower,"));
    const std::vector<double> row = track.rows("out.csv").at(0);
    const auto depthAt = [&](const char* laser) { return solvedPool(track, laser)[2]; };
    EXPECT_NEAR(row.at(8) * 100 /
                    (depthAt("power 1800; speed 8e-3;") - depthAt("power 1700; speed 8e-3;")),
                1, 0.15);
    EXPECT_NEAR(row.at(11) * 8e-4 /
                    (depthAt("power 1750; speed 8.4e-3;") - depthAt("power 1750; speed 7.6e-3;")),
                1, 0.15);
}

TEST_F(Network, HistoriesAndCoolingRatesAreThoseOfTheSolversProbe)
{
    track.write(controlDict, track.read(controlDict) +
                                 "functions { probes { type probes; libs (sampling); fields (T); "
                                 "probeLocations ((6.25e-3 0.25e-3 -0.25e-3)); } }");
    track.write("in.csv", "x,y,z,power,speed\n6.25e-3,0.25e-3,-0.25e-3,1500,0.01\n"
                          "10e-3,0,0.2e-3,1500,0.01\n");
    track.mustRun("meltTrackFoam -overwrite && pinnPredict -histories in.csv -output out.csv");
    const Rows probe = track.rows("postProcessing/probes/0/T");
    const Rows history = track.rows("out.csv");
    ASSERT_EQ(history.size(), 2002);
    const auto solved = [&](double time)
    {
        return std::ranges::min(probe, {},
                                [&](const auto& row) { return std::abs(row[0] - time); })[1];
    };
    EXPECT_EQ(history[900].at(5), 0.54);
    EXPECT_NEAR(history[900].at(6), solved(0.54), 25);
    EXPECT_NEAR(history[900].at(7) / ((solved(0.52) - solved(0.56)) / 0.04), 1, 0.15);

    // The bead reaches the second point at 0.35 s.
    EXPECT_EQ(history[1001 + 570].size(), 6);
    EXPECT_EQ(history[1001 + 590].size(), 8);
}

TEST_F(Network, IdentifiesAnUnknownAndPredictsWithIt)
{
    writeNoisySurface(track, "absorptivity 0.37;", 0.5e-3);
    EXPECT_NEAR(identifiedAbsorptivity(track, "training { steps 5000; }") / 0.37, 1, 0.05);
    track.write("in.csv", "t\n0.6\n");
    track.mustRun("pinnPredict -pools in.csv -output out.csv");
    EXPECT_NEAR(track.rows("out.csv").at(0).at(3) / solvedPool(track, "absorptivity 0.37;")[2], 1,
                0.1);

    track.edit(pinnDict, "0.2 0.5", "0.2 0.3");
    track.edit(pinnDict, "5000", "1000");
    track.expectRefusal("pinnTrain", "eta lies at the end of its range");
    track.write("camera.csv", "t,x,y,z,T\n0.1,5,2,0,900\n");
    track.expectRefusal("pinnTrain", "camera.csv, line 2: there is no metal");
}

TEST_F(Network, MeasurementsAsLabelsDrawTheNetworkTowardsThem)
{
    writeNoisySurface(track, "absorptivity 0.37;", 0.5e-3);
    const auto meanMiss = [&](const std::string& dictionary)
    {
        track.write(pinnDict, "FoamFile { class dictionary; format ascii; object d; }\n"
                              "training { steps 2000; }" +
                                  dictionary);
        track.mustRun("pinnTrain && pinnPredict -points camera.csv -output out.csv");
        double sum = 0;
        for (const std::vector<double>& row : track.rows("out.csv"))
        {
            sum += row.at(4) - row.at(5);
        }
        return std::abs(sum);
    };
    EXPECT_LT(meanMiss("measurements (camera.csv);"), 0.5 * meanMiss(""));
}

TEST(FullInverse, SettingsGiveTheirTargetsWithinTwoPerCent)
{
    const CaseFolder track("ded/singleTrack");
    track.mustRun("./Allrun && rm -r 0.? [12]* postProcessing");
    const double worst = worstInversion(track, {{1527, 7.9e-3},
                                                {1603, 9.6e-3},
                                                {1649, 6.3e-3},
                                                {1711, 8.7e-3},
                                                {1788, 6.9e-3},
                                                {1842, 9.1e-3},
                                                {1905, 7.4e-3},
                                                {1969, 8.2e-3}});
    std::cout << "Found settings miss their targets by up to " << worst << " %\n";
    EXPECT_LT(worst, 2);
}

TEST(FullInverse, AbsorptivityIsRecoveredWithinThreePerCent)
{
    const CaseFolder track("ded/singleTrack");
    track.mustRun("blockMesh");
    writeNoisySurface(track, "absorptivity 0.37;", 0.25e-3);
    const double found = identifiedAbsorptivity(track, "");
    std::cout << "An absorptivity of 0.37 is identified as " << found << '\n';
    EXPECT_NEAR(found / 0.37, 1, 0.03);
}
