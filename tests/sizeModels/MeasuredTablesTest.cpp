// SPDX-License-Identifier: GPL-3.0-or-later
// Size models on published measurements, against scikit-learn's errors on the same rows.
#include "sizeModels/CrossValidation.hpp"
#include "support/Scratch.hpp"
#include "support/SharedData.hpp"

#include <sstream>

namespace meltTrack
{
namespace
{

Path tableFile(const std::string& name)
{
    return sharedData(name.starts_with("lpbf") ? "tracks" : "beads") / (name + ".csv");
}

template <class Item>
std::vector<Item> split(std::string_view text)
{
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<Item>(stream), {}};
}

std::vector<int> foldsIn(const Table& table)
{
    const std::vector<double> folds = table.numbers("fold");
    return {folds.begin(), folds.end()};
}

// One score for each draw of 16 settings, on the rows of all other settings.
std::vector<Score> scoresOfDraws(const std::string& name, const Dataset& data)
{
    const Table draws(sharedData("n16_draws.csv"), {"table", "rows"});
    const std::vector<int> settings = settingsOf(data.inputs);
    std::vector<Score> scores;
    for (const std::size_t draw : rowsWhere(draws.rowCount(), [&](std::size_t row)
                                            { return draws.words("table")[row] == name; }))
    {
        const RowNumbers seen = split<std::size_t>(draws.words("rows")[draw]);
        const std::vector<int> taken = picked(settings, seen);
        const Dataset rest =
            data.subset(rowsWhere(settings.size(), [&](std::size_t row)
                                  { return std::ranges::count(taken, settings[row]) == 0; }));
        scores.push_back(
            OutputScores(rest, SizeModel(data.subset(seen)).predict(rest.inputs), 0).all);
    }
    return scores;
}

struct Comparison
{
    std::string name;
    double ratio; // of our error to the best baseline's
    double coverage;
    std::size_t rows;
};

std::vector<Comparison> compare(std::string_view protocol)
{
    const Table baselines(sharedData("baselines.csv"), {"table", "protocol"});
    std::vector<Comparison> comparisons;
    for (const std::size_t row : rowsWhere(baselines.rowCount(), [&](std::size_t i)
                                           { return baselines.words("protocol")[i] == protocol; }))
    {
        const std::string name(baselines.words("table")[row]);
        const std::string output(baselines.words("output")[row]);
        const Table table(tableFile(name), {output});
        const Dataset data =
            readDataset(table, split<std::string>(baselines.words("inputs")[row]), {output});
        const std::vector<Score> scores =
            protocol == "n16"
                ? scoresOfDraws(name, data)
                : std::vector{OutputScores(data, crossValidate(data, foldsIn(table)), 0).all};
        double error = 0;
        double coverage = 0;
        for (const Score& score : scores)
        {
            error += score.meanError() / static_cast<double>(scores.size());
            coverage += score.coverage() / static_cast<double>(scores.size());
        }
        const double best = baselines.numbers(std::string(baselines.words("best")[row]))[row];
        comparisons.push_back(
            {fmt::format("{} {}", name, output), error / best, coverage, data.rowCount()});
        std::cout << fmt::format(
            "{} {:<36} error {:5.2f} %, baseline {:5.2f} %, ratio {:.3f}, covered {:.1f} %\n",
            protocol, comparisons.back().name, error, best, error / best, coverage);
    }
    return comparisons;
}

using FullMeasuredTables = WithSharedData;

// The aim is to come within 5 % of the best baseline on every output. Large tables do. Fits to 25
// settings or fewer do not always (docs/sizeModels.md), and there this only guards against decay.
void expectToMatchBaselines(std::string_view protocol)
{
    std::vector<double> ratios;
    double covered = 0;
    double rows = 0;
    for (const Comparison& comparison : compare(protocol))
    {
        const bool isSmall = protocol == "n16" || comparison.rows < 50;
        EXPECT_LE(comparison.ratio, isSmall ? 1.4 : 1.05) << comparison.name;
        ratios.push_back(comparison.ratio);
        covered += comparison.coverage * static_cast<double>(comparison.rows);
        rows += static_cast<double>(comparison.rows);
    }
    std::cout << fmt::format("mean ratio {:.3f}, covered {:.1f} %\n", meanOf(ratios),
                             covered / rows);
    EXPECT_LT(meanOf(ratios), 1.07);
    EXPECT_NEAR(covered / rows, 90, 5);
}

TEST_F(FullMeasuredTables, AutoKeepsCloseToTheBestBaselineInFiveFolds)
{
    expectToMatchBaselines("cv5");
}

TEST_F(FullMeasuredTables, AutoKeepsCloseToTheBestBaselineFromSixteenSettings)
{
    expectToMatchBaselines("n16");
}

TEST_F(FullMeasuredTables, BallingIsPredictedAtLeastAsWellAsByALogisticFit)
{
    for (const std::string name : {"lpbf_316l_hofmann_bare", "lpbf_316l_hofmann_powder"})
    {
        Names inputs{"power_W", "speed_mm_s", "spot_um", "layer_um"};
        inputs.resize(name.ends_with("bare") ? 3 : 4);
        const Table table(tableFile(name), inputs);
        const Dataset data = readDataset(table, inputs, {"width_um"}, "balling");
        const ChanceScore ours(data.balling,
                               crossValidate(data, foldsIn(table), {ModelKind::powerLaw}).balling);
        const ChanceScore logistic(data.balling, crossValidateLogistic(data, foldsIn(table)));
        std::cout << fmt::format(
            "{}: right {:.1f} %, Brier {:.4f}, AUC {:.3f}; logistic {:.1f} %, {:.4f}, {:.3f}\n",
            name, ours.accuracy, ours.brier, ours.auc, logistic.accuracy, logistic.brier,
            logistic.auc);
        EXPECT_LT(ours.brier, 1.05 * logistic.brier);
        EXPECT_GT(ours.auc, 0.9);
    }
}

} // namespace
} // namespace meltTrack
