// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/commands/FitReport.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace meltTrack
{

namespace
{

std::string figure(double value, int decimals)
{
    return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "-";
}

void printScore(std::string_view label, const Score& score)
{
    if (score.count() > 0)
    {
        std::cout << fmt::format("  {:<15}{:>6}{:>9}{:>12}{:>10}{:>11}{:>9}{:>11}\n", label,
                                 score.count(), figure(score.meanError(), 2),
                                 figure(score.accuracy(), 2), figure(score.lowestAccuracy(), 1),
                                 figure(score.highestAccuracy(), 1), figure(score.rSquared(), 4),
                                 figure(score.coverage(), 1));
    }
}

// Reads the law off the model, by a step of one scaled unit along each input.
std::string powerLawOf(const SizeModel& model, std::size_t output)
{
    const std::size_t count = model.inputNames().size();
    const Response& response = model.response(output);
    Matrix points(count + 1, std::vector<double>(count));
    for (std::size_t input = 0; input < count; ++input)
    {
        points[input][input] = 1;
    }
    const std::vector<Size> sizes = response.at(points, false);
    const bool isLog = response.scale().isLog;
    const auto level = [&](std::size_t point)
    { return isLog ? std::log(sizes[point].value) : sizes[point].value; };
    double constant = level(count);
    std::string terms;
    for (std::size_t input = 0; input < count; ++input)
    {
        const Scale& scale = model.inputScales()[input];
        const double slope = (level(input) - level(count)) / scale.unit;
        const std::string_view pattern =
            isLog ? (scale.isLog ? " * {1}^{0:.4g}" : " * exp({0:.4g} {1})")
                  : (scale.isLog ? " + {0:.4g} ln({1})" : " + {0:.4g} {1}");
        terms += fmt::format(fmt::runtime(pattern), slope, model.inputNames()[input]);
        constant -= slope * scale.centre;
    }
    return fmt::format("{:.5g}{}", isLog ? std::exp(constant) : constant, terms);
}

} // namespace

void printFit(const SizeModel& model, const Dataset& data, const Dataset* simulated)
{
    const FitSettings& settings = model.settings();
    std::cout << fmt::format("Fitted {} to {} {}rows at {} settings from {}\n",
                             modelKindNames[static_cast<int>(settings.kind)], data.rowCount(),
                             data.isSimulated ? "simulated " : "",
                             settingCount(settingsOf(data.inputs)), data.source);
    if (simulated != nullptr)
    {
        std::cout << fmt::format("and to {} of {} simulated rows from {}, {}\n",
                                 model.knownRows().rowCount() - data.rowCount(),
                                 simulated->rowCount(), simulated->source,
                                 settings.merge == Merge::bias
                                     ? "whose bias is learned"
                                     : "which are not near a measured one");
    }
    const bool isPlainLaw = settings.kind == ModelKind::powerLaw &&
                            (simulated == nullptr || settings.merge == Merge::drop);
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        const FitNotes& notes = model.response(output).notes();
        if (isPlainLaw || !notes.summary.empty())
        {
            std::cout << fmt::format("  {}: {}\n", data.outputNames[output],
                                     isPlainLaw ? powerLawOf(model, output) : notes.summary);
        }
        if (!notes.trials.empty())
        {
            std::cout << fmt::format(
                "    {:<20}{:>8}{:>8}{:>9}  accuracy in %, by cross-validation\n", "hidden layers",
                "lowest", "mean", "highest");
        }
        for (const LayoutTrial& trial : notes.trials)
        {
            std::cout << fmt::format("    {:<20}{:8.2f}{:8.2f}{:9.2f}\n",
                                     fmt::format("({})", fmt::join(trial.hidden, " ")),
                                     trial.lowest, trial.mean, trial.highest);
        }
    }
}

void printChances(std::string_view label, const ChanceScore& score)
{
    std::cout << fmt::format(
        "  {}: {} of {} rows; {} % classified rightly, Brier score {}, AUC {}\n", label,
        score.events, score.count, figure(score.accuracy, 1), figure(score.brier, 4),
        figure(score.auc, 3));
}

void printScores(const std::string& heading, const Dataset& data, const Forecast& unseen)
{
    std::cout << fmt::format("\n{}{}\n{:>23}{:>9}{:>12}{:>10}{:>11}{:>9}{:>11}\n", heading,
                             data.isSimulated ? " (simulated data)" : "", "rows", "APE %",
                             "accuracy %", "lowest %", "highest %", "R2", "covered %");
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        const OutputScores scores(data, unseen, output);
        std::cout << data.outputNames[output]
                  << (scores.all.count() > 0 ? "\n" : ": no row to score\n");
        printScore("all", scores.all);
        printScore("interpolation", scores.interpolation);
        printScore("extrapolation", scores.extrapolation);
        if (const ChanceScore unmelted = unmeltedScore(data, unseen, output); unmelted.events > 0)
        {
            printChances("unmelted, and not scored", unmelted);
        }
    }
}

std::vector<Plot> fitPlots(const SizeModel& model, const Dataset& data, const Forecast& unseen)
{
    std::vector<Plot> plots;
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        const std::string& name = data.outputNames[output];
        const RowNumbers rows = sizedRows(columnOf(data.outputs, output));
        if (!unseen.sizes.empty() && !rows.empty())
        {
            std::vector<Series> series{{"interpolation", {}, {}},
                                       {"extrapolation", {}, {}, Series::Style::points, 1}};
            for (const std::size_t row : rows)
            {
                Series& own = series[unseen.outside[row] == 0 ? 0 : 1];
                own.x.push_back(data.outputs[row][output]);
                own.y.push_back(unseen.sizes[output][row].value);
            }
            plots.push_back(Plot::parity(name, data.isSimulated ? "simulated" : "measured",
                                         "predicted, unseen", series));
        }
        for (Series curve : model.response(output).notes().curves)
        {
            std::ranges::transform(curve.y, curve.y.begin(),
                                   [](double error) { return std::log10(error); });
            const std::string step = std::exchange(curve.label, "");
            plots.push_back({fmt::format("Fitness for {}", name),
                             step,
                             "log10 of the mean square error",
                             {curve}});
        }
    }
    return plots;
}

} // namespace meltTrack
