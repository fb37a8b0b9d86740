// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Surface.hpp"

#include "fit/Designs.hpp"
#include "fit/Random.hpp"
#include "io/Table.hpp"
#include "support/Scratch.hpp"
#include "support/SharedData.hpp"

#include <iterator>
#include <sstream>

namespace meltTrack
{

namespace
{

using PublishedSurface = WithSharedData;

Surface fitTo(SurfaceKind kind, const Runs& runs, const std::vector<double>& response)
{
    std::vector<std::string> names{"x1", "x2", "x3"};
    names.resize(runs[0].size());
    return Surface::fit(kind, codeFactors(names, runs), runs, response);
}

std::vector<double> responseOf(const Runs& runs, double noise)
{
    Random random(1);
    std::vector<double> response(runs.size());
    std::ranges::transform(runs, response.begin(),
                           [&](const auto& x)
                           {
                               return 3 + 2 * x[0] - 8 * x[1] + 4 * x[0] * x[1] + 5 * x[1] * x[1] +
                                      noise * random.normal();
                           });
    return response;
}

// Compares with the numbers after a label in R's output, to half of their last printed digit.
void expectPrinted(const std::string& output, const std::string& label,
                   const std::vector<double>& values)
{
    std::istringstream words(output.substr(output.find(label) + label.size()));
    for (const double value : values)
    {
        std::string word;
        words >> word;
        std::erase(word, ',');
        const std::size_t end = std::min(word.find('e'), word.size());
        const int decimals = static_cast<int>(end - std::min(word.find('.') + 1, end));
        const int exponent = end < word.size() ? std::stoi(word.substr(end + 1)) : 0;
        EXPECT_NEAR(value, std::stod(word), 0.5001 * std::pow(10, exponent - decimals)) << label;
    }
}

TEST_F(PublishedSurface, EqualsRToThePrintedDigits)
{
    const Table table(sharedData("statistics/treb.csv"), {"y"});
    const std::string output = readText(sharedData("statistics/treb_rsm_output.txt"), 1);
    Runs runs(table.rowCount());
    for (std::size_t i = 0; i < runs.size(); ++i)
    {
        runs[i] = {table.numbers("A")[i], table.numbers("B")[i], table.numbers("C")[i]};
    }
    const Surface surface = fitTo(SurfaceKind::quadratic, runs, table.numbers("y"));
    ASSERT_EQ(surface.coefficients.size(), 10);
    for (const auto& [term, estimate, error, partial] : surface.coefficients)
    {
        expectPrinted(output, "\n" + partial.source + " ",
                      {estimate, error, estimate / error, partial.p});
    }
    const auto expectRow = [&](const std::string& label, const Variation& row)
    {
        expectPrinted(output, label,
                      {row.degrees, row.sumOfSquares, row.meanSquare(), row.f, row.p});
    };
    expectRow("\nFO(x1, x2, x3)", surface.sequential[0]);
    expectRow("\nTWI(x1, x2, x3)", surface.sequential[1]);
    expectRow("\nPQ(x1, x2, x3)", surface.sequential[2]);
    expectRow("Lack of fit", surface.lackOfFit);
    expectPrinted(output, "Pure error",
                  {surface.pureError.degrees, surface.pureError.sumOfSquares});
    expectPrinted(output, "Multiple R-squared:", {surface.rSquared});
    expectPrinted(output, "Adjusted R-squared:", {surface.adjustedRSquared});
    expectPrinted(output, "F-statistic:", {surface.model.f});
    expectPrinted(output, "p-value:", {surface.model.p});
}

TEST(Surface, PredictedRSquaredIsThatOfLeavingEachRunOut)
{
    const Runs runs = latinHypercube(2, 12, 1);
    const std::vector<double> response = responseOf(runs, 0.3);
    double press = 0;
    for (int i = 0; i < std::ssize(runs); ++i)
    {
        Runs others = runs;
        std::vector<double> known = response;
        others.erase(others.begin() + i);
        known.erase(known.begin() + i);
        press +=
            std::pow(fitTo(SurfaceKind::quadratic, others, known).at(runs[i]) - response[i], 2);
    }
    const Surface all = fitTo(SurfaceKind::quadratic, runs, response);
    const double total = all.model.sumOfSquares + all.residual.sumOfSquares;
    EXPECT_NEAR(all.predictedRSquared, 1 - press / total, 1e-10);
}

TEST(Surface, RanksAFactorByWhatTheFitLosesWithoutIt)
{
    const Runs runs = latinHypercube(3, 30, 1);
    const std::vector<double> response = responseOf(runs, 0.1);
    Runs withoutFirst = runs;
    for (auto& run : withoutFirst)
    {
        run.erase(run.begin());
    }
    const Surface all = fitTo(SurfaceKind::quadratic, runs, response);
    const Surface rest = fitTo(SurfaceKind::quadratic, withoutFirst, response);
    EXPECT_EQ(all.ranking[0].source, "x1");
    EXPECT_EQ(all.ranking[2].source, "x3");
    EXPECT_NEAR(all.ranking[0].sumOfSquares, rest.residual.sumOfSquares - all.residual.sumOfSquares,
                1e-9);
}

TEST(Surface, GivesBackAnExactEquationAndTestsNothing)
{
    const Runs runs = fullGrid({{2, 3, 6}, {-1, 0, 4}});
    const Surface surface = fitTo(SurfaceKind::quadratic, runs, responseOf(runs, 0));
    EXPECT_THAT(surface.actualEquation(), testing::StartsWith("3 + 2*x1 - 8*x2 + 4*x1*x2 "));
    EXPECT_THAT(surface.actualEquation(), testing::EndsWith(" + 5*x2^2"));
    EXPECT_TRUE(std::isnan(surface.model.p));
}

TEST(Surface, LackOfFitIsNotTestableWithoutPureError)
{
    const Runs runs = boxBehnken(3, 5);
    const Surface surface = fitTo(SurfaceKind::linear, runs, responseOf(runs, 0));
    EXPECT_EQ(surface.pureError.degrees, 4);
    EXPECT_GT(surface.lackOfFit.sumOfSquares, 0);
    EXPECT_TRUE(std::isnan(surface.lackOfFit.p));
}

TEST(Surface, NamesAliasedTerms)
{
    Runs runs = fullGrid({{0, 1}, {0, 1}});
    runs.insert(runs.end(), 4, {0.5, 0.5});
    const std::vector<double> response = responseOf(runs, 0.1);
    EXPECT_THAT([&] { fitTo(SurfaceKind::quadratic, runs, response); },
                failsWith("x2^2 is aliased with x1^2"));
    EXPECT_EQ(fitTo(SurfaceKind::reduced, runs, response).coefficients.size(), 5);

    const Runs half{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {1, 1, 1}};
    EXPECT_THAT([&] { fitTo(SurfaceKind::interaction, half, responseOf(half, 0)); },
                failsWith("4 rows are too few for its 7 terms: x1:x2 is aliased with x3;"));
}

TEST(Surface, LeavesOutOnlyTheSquareOfASwitchUnasked)
{
    const auto kindFor = [](const Runs& runs)
    { return usualKind(codeFactors({"a", "b"}, runs), runs); };
    EXPECT_EQ(kindFor(fullGrid({{0, 1, 2}, {0, 1}})), SurfaceKind::reduced);
    EXPECT_EQ(kindFor(fullGrid({{0, 1}, {0, 1}})), SurfaceKind::quadratic);
    EXPECT_EQ(kindFor({{0, 0}, {1, 0}, {2, 0}, {0, 1}}), SurfaceKind::quadratic);
}

TEST(Coding, TakesTheCornersOfACompositeDesignAndTheExtremesOfOthers)
{
    Runs composite = centralComposite(3, 1.682, 4);
    composite.push_back({0.3, 0.9, 0.2});
    for (const Runs& runs : {composite, centralComposite(2, 1.414, 1), boxBehnken(3, 3),
                             fullGrid({{0, 0.2, 0.5, 0.7, 1}, {0, 0.3, 0.6, 1}})})
    {
        const Factor first = codeFactors(std::vector<std::string>(runs[0].size()), runs)[0];
        EXPECT_EQ(first.low, 0);
        EXPECT_EQ(first.high, 1);
    }
    EXPECT_THAT([] { codeFactors({"a", "b"}, {{1, 2}, {3, 2}}); }, failsWith("b is constant"));
}

} // namespace

} // namespace meltTrack
