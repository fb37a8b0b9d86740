// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/PredictionSections.hpp"

#include "analysis/MapGrid.hpp"
#include "fit/Quantile.hpp"

#include <fmt/ranges.h>

namespace meltTrack
{

namespace
{

Plot parityPlot(const Trial& trial, std::size_t output)
{
    const std::vector<double> actual = columnOf(trial.data.outputs, output);
    const std::vector<double> predicted = trial.predicted(output);
    std::vector<Series> series;
    for (const int outside : {0, 1})
    {
        const RowNumbers rows = rowsWhere(actual.size(), [&](std::size_t row)
                                          { return trial.unseen.outside[row] == outside; });
        series.push_back({outside == 0 ? "interpolation" : "extrapolation", picked(actual, rows),
                          picked(predicted, rows), Series::Style::points, outside});
    }
    return Plot::parity(trial.data.outputNames[output],
                        trial.data.isSimulated ? "simulated" : "in the table", "predicted", series);
}

// The points, and a line through the means of groups of about equal size.
Plot trendPlot(Plot plot, const std::vector<double>& x, const std::vector<double>& y)
{
    RowNumbers rows =
        rowsWhere(x.size(), [&](std::size_t i) { return std::isfinite(x[i] + y[i]); });
    std::ranges::stable_sort(rows, {}, [&](std::size_t i) { return x[i]; });
    const std::size_t groups = std::min<std::size_t>(rows.size() / 5, 8);
    Series means{"means", std::vector<double>(groups), std::vector<double>(groups),
                 Series::Style::line, 1};
    for (std::size_t group = 0; group < groups; ++group)
    {
        const std::size_t from = group * rows.size() / groups;
        const std::size_t to = (group + 1) * rows.size() / groups;
        for (std::size_t i = from; i < to; ++i)
        {
            means.x[group] += x[rows[i]] / static_cast<double>(to - from);
            means.y[group] += y[rows[i]] / static_cast<double>(to - from);
        }
    }
    plot.series = {{"", picked(x, rows), picked(y, rows)}, means};
    return plot;
}

std::vector<double> accuracies(const Trial& trial, std::size_t output)
{
    std::vector<double> values = trial.predicted(output);
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        values[row] = 100 * (1 - std::abs(values[row] / trial.data.outputs[row][output] - 1));
    }
    return values;
}

} // namespace

void addAccuracySection(Page& page, const Trial& forward)
{
    TextRows table{{"Output", "Unseen rows", "Count", "Accuracy, %", "Lowest, %", "R²",
                    "Within the 90 % interval, %"}};
    std::vector<Plot> plots;
    for (std::size_t output = 0; output < forward.data.outputNames.size(); ++output)
    {
        const OutputScores scores(forward.data, forward.unseen, output);
        for (const auto& [rows, score] : {std::pair{"all", scores.all},
                                          {"interpolation", scores.interpolation},
                                          {"extrapolation", scores.extrapolation}})
        {
            table.push_back({forward.data.outputNames[output], rows, std::to_string(score.count()),
                             fixed(score.accuracy(), 2), fixed(score.lowestAccuracy(), 2),
                             fixed(score.rSquared(), 4), fixed(score.coverage(), 1)});
        }
        plots.push_back(parityPlot(forward, output));
    }
    page.table(table);
    page.subsection("Parity plots");
    page.plots(plots);
}

void addEnergySection(Page& page, const Dataset& data, const Energy& energy,
                      const std::vector<Trial>& trials)
{
    const std::string formula = energy.formula(data.inputNames);
    const std::vector<double> energies = energy.of(data.inputs);
    std::vector<Plot> plots(data.outputNames.size());
    for (std::size_t output = 0; output < plots.size(); ++output)
    {
        const std::string& name = data.outputNames[output];
        plots[output] = trendPlot({name, formula, name}, energies, columnOf(data.outputs, output));
    }
    page.paragraph(fmt::format("It is {}, in the table's units.", formula));
    page.plots(plots);

    plots.clear();
    for (const Trial& trial : trials)
    {
        std::vector<double> own(trial.data.rowCount());
        std::ranges::transform(trial.data.tableRows, own.begin(),
                               [&](std::size_t row)
                               {
                                   return energies[std::ranges::lower_bound(data.tableRows, row) -
                                                   data.tableRows.begin()];
                               });
        for (std::size_t output = 0; output < trial.data.outputNames.size(); ++output)
        {
            plots.push_back(trendPlot(
                {"Accuracy of " + trial.data.outputNames[output], formula, "on unseen rows, %"},
                own, accuracies(trial, output)));
        }
    }
    page.plots(plots);
}

void addMapSection(Page& page, const Trials& trials, std::size_t across, std::size_t up)
{
    const Dataset& data = trials.data();
    std::vector<double> held(data.inputNames.size());
    Names others;
    for (std::size_t input = 0; input < held.size(); ++input)
    {
        held[input] = median(columnOf(data.inputs, input));
        if (input != across && input != up)
        {
            others.push_back(fmt::format(", {} = {:g}", data.inputNames[input], held[input]));
        }
    }
    const MapGrid grid(data.inputs, held, across, up);
    const Forecast forecast = SizeModel(data, trials.settings()).predict(grid.settings(), false);
    std::vector<Plot> plots;
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        std::vector<double> values(grid.settings().size());
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            const Size& size = forecast.sizes[output][i];
            values[i] = forecast.outside[i] == 0 && size.unmelted < 0.5 ? size.value : NAN;
        }
        plots.push_back(grid.plot(data.outputNames[output], data.inputNames[across],
                                  data.inputNames[up], values));
    }
    page.section("Process maps");
    page.paragraph(
        fmt::format("By a model of all rows{}. The points are the table's settings. A map "
                    "is blank outside the data, and where no melt is expected.",
                    fmt::join(others, "")));
    page.plots(plots);
}

} // namespace meltTrack
