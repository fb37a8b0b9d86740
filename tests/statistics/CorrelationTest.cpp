// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Correlation.hpp"

#include "fit/Random.hpp"
#include "io/Table.hpp"
#include "statistics/Mic.hpp"
#include "support/SharedData.hpp"

namespace meltTrack
{

namespace
{

using PublishedCorrelations = WithSharedData;

double micOfCurve(double (*curve)(double))
{
    std::vector<double> x(1000);
    std::vector<double> y(1000);
    for (int i = 0; i < 1000; ++i)
    {
        x[i] = i / 999.0;
        y[i] = curve(x[i]);
    }
    return maximalInformation(x, y);
}

TEST(Mic, IsOneForCurvesAndZeroForAConstant)
{
    using std::numbers::pi;
    EXPECT_NEAR(micOfCurve([](double) { return 0.0; }), 0, 1e-9);
    EXPECT_NEAR(micOfCurve([](double x) { return x; }), 1, 1e-9);
    EXPECT_NEAR(micOfCurve([](double x) { return std::sin(8 * pi * x); }), 1, 1e-9);
    EXPECT_NEAR(micOfCurve([](double x) { return std::exp2(10 * x); }), 1, 1e-9);
    EXPECT_NEAR(micOfCurve([](double x) { return std::sin(10 * pi * x) + x; }), 1, 1e-9);
}

TEST_F(PublishedCorrelations, MicEqualsMinepysOnNoisyData)
{
    const Table points(sharedData("statistics/mic_minepy_noisy_xy.csv"), {"x", "y"});
    const Table expected(sharedData("statistics/mic_minepy.csv"), {"mic"});
    const double mic = maximalInformation(points.numbers("x"), points.numbers("y"));
    EXPECT_NEAR(mic, expected.numbers("mic").back(), 1e-9);
}

TEST_F(PublishedCorrelations, MicAndPearsonEqualMineJarsOnYeastGenes)
{
    const Table genes(sharedData("statistics/mic_minejar_spellman.csv"), {"mic"});
    std::vector<double> times;
    std::vector<std::vector<double>> levels(genes.rowCount());
    for (int time = 40; time <= 260; time += 10)
    {
        times.push_back(time);
        const std::vector<double> column = genes.numbers("t" + std::to_string(time));
        for (std::size_t gene = 0; gene < levels.size(); ++gene)
        {
            levels[gene].push_back(column[gene]);
        }
    }
    for (std::size_t gene = 0; gene < levels.size(); ++gene)
    {
        EXPECT_NEAR(maximalInformation(times, levels[gene]), genes.numbers("mic")[gene], 1e-5)
            << gene;
        EXPECT_NEAR(pearson(times, levels[gene]), genes.numbers("pearson_r")[gene], 1e-5) << gene;
    }
}

// With four pairs, r is uniform between -1 and 1 when there is no relation.
TEST(Correlation, PearsonsPFollowsTheClosedForm)
{
    Shuffles shuffles;
    const Correlation found =
        correlate(std::vector{1., 2., 3., 4.}, std::vector{1., 3., 2., 4.}, shuffles);
    EXPECT_NEAR(found.pearson, 0.8, 1e-12);
    EXPECT_NEAR(found.pearsonP, 0.2, 1e-12);
}

TEST(Correlation, MicSeesABowlThatPearsonMisses)
{
    std::vector<double> x(41);
    std::vector<double> y(41);
    for (int i = 0; i < 41; ++i)
    {
        x[i] = i;
        y[i] = (i - 20) * (i - 20);
    }
    Shuffles shuffles;
    const Correlation found = correlate(x, y, shuffles);
    EXPECT_NEAR(found.pearsonP, 1, 1e-6);
    EXPECT_DOUBLE_EQ(found.micP, 0.001);
}

TEST(Correlation, UnrelatedColumnsAreSeldomSignificant)
{
    Random random(3);
    Shuffles shuffles;
    int byPearson = 0;
    int byMic = 0;
    for (int trial = 0; trial < 200; ++trial)
    {
        std::vector<double> x(40);
        std::vector<double> y(40);
        std::ranges::generate(x, [&] { return random.uniform(); });
        std::ranges::generate(y, [&] { return random.normal(); });
        const Correlation found = correlate(x, y, shuffles);
        byPearson += found.pearsonP < 0.1 ? 1 : 0;
        byMic += found.micP < 0.1 ? 1 : 0;
    }
    EXPECT_NEAR(byPearson, 20, 12);
    EXPECT_NEAR(byMic, 20, 12);
}

TEST(Correlation, MicsPIsTheSameWhateverWasTestedBefore)
{
    Random random(4);
    Shuffles shared;
    for (const double step : {1e-9, 0.5, 1e-9, 0.25, 0.5, 1e-9})
    {
        std::vector<double> x(40);
        std::vector<double> y(40);
        for (int i = 0; i < 40; ++i)
        {
            x[i] = step * std::floor(i / 40.0 / step);
            y[i] = x[i] + 0.5 * random.normal();
        }
        EXPECT_EQ(shared.chanceOfLargerMic(x, y), Shuffles().chanceOfLargerMic(x, y)) << step;
    }
}

} // namespace

} // namespace meltTrack
