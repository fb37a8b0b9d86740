// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Plot.hpp"
#include "study/Calibration.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iostream>

namespace meltTrack
{

namespace
{

// An error above this share of its range leaves a value open.
constexpr double vagueShare = 0.25;

double shareError(const Calibration& result, std::size_t i)
{
    return std::sqrt(result.covariance[i][i]);
}

std::vector<NumberColumn> fittedColumns(const CalibrationPlan& plan, const Calibration& result)
{
    std::vector<NumberColumn> columns{{"name", {}}, {"entry", {}}, {"value", {}}, {"stdError", {}}};
    for (std::size_t i = 0; i < plan.unknowns.size(); ++i)
    {
        const Unknown& unknown = plan.unknowns[i];
        const double value = unknown.valueAt(result.shares[i]);
        const double slope = (unknown.valueAt(result.shares[i] + 1e-6) - value) / 1e-6;
        columns[0].words.push_back(unknown.name);
        columns[1].words.push_back(unknown.entry);
        columns[0].values.push_back(static_cast<double>(i));
        columns[1].values.push_back(static_cast<double>(i));
        columns[2].values.push_back(value);
        columns[3].values.push_back(shareError(result, i) > 10 ? NAN
                                                               : slope * shareError(result, i));
    }
    return columns;
}

void warnOfDoubts(const CalibrationPlan& plan, const Calibration& result)
{
    const std::size_t count = plan.unknowns.size();
    std::vector<bool> isTied(count);
    for (std::size_t i = 0; i < count; ++i)
    {
        const Unknown& unknown = plan.unknowns[i];
        for (std::size_t j = i + 1; j < count; ++j)
        {
            const double correlation =
                result.covariance[i][j] / (shareError(result, i) * shareError(result, j));
            const bool isLoose =
                std::max(shareError(result, i), shareError(result, j)) > vagueShare / 2;
            if (std::abs(correlation) > (isLoose ? 0.95 : 0.999))
            {
                isTied[i] = isTied[j] = true;
                std::cout << fmt::format(
                    "Warning: the data cannot tell {} from {} (correlation {:.3f}). Fit only "
                    "one of them, or add measurements of another kind\n",
                    unknown.name, plan.unknowns[j].name, correlation);
            }
        }
        if (!isTied[i] && shareError(result, i) > vagueShare)
        {
            std::cout << fmt::format("Warning: the data do not pin {} down within its range\n",
                                     unknown.name);
        }
        else if (result.shares[i] == 0 || result.shares[i] == 1)
        {
            std::cout << fmt::format(
                "Warning: {} stands at the end of its range; the best fit may lie beyond\n",
                unknown.name);
        }
    }
    for (std::size_t i = 0; i < result.verdicts.size(); ++i)
    {
        if (result.verdicts[i] != Verdict::ok)
        {
            std::cout << fmt::format("Warning: {}: the simulated track {}\n",
                                     plan.experiments[i].where, meaningOf(result.verdicts[i]));
        }
    }
}

// One column's readings, in the user's units.
struct Comparison
{
    Comparison(const CalibrationPlan& plan, const Calibration& result, std::size_t number)
        : series(&plan.series[number]),
          byRow{series->column.name,
                std::vector<double>(plan.tables[series->table]->rowCount(), NAN)}
    {
        for (std::size_t i = 0; i < plan.readings.size(); ++i)
        {
            if (const Reading& reading = plan.readings[i]; reading.series == number)
            {
                const std::vector<Vec3>& points = plan.experiments[reading.experiment].points;
                readings.push_back(&reading);
                places.push_back(points.empty() ? Vec3{} : points[reading.point]);
                measured.push_back(series->column.toUser(reading.value));
                before.push_back(series->column.toUser(std::max(result.before[i], 0.0)));
                after.push_back(series->column.toUser(std::max(result.after[i], 0.0)));
                byRow.values[reading.row] = after.back();
            }
        }
    }

    std::string error(const std::vector<double>& simulated) const
    {
        double sum = 0;
        for (std::size_t i = 0; i < measured.size(); ++i)
        {
            const double gap = std::abs((simulated[i] - measured[i]) * series->column.scale);
            sum += series->isTemperature() ? gap : 100 * gap / readings[i]->value;
        }
        return fmt::format("{:.2f} {}", sum / static_cast<double>(measured.size()),
                           series->isTemperature() ? "K" : "%");
    }

    // Temperatures are drawn over time if that rises from row to row, or else along their line.
    Plot plot() const
    {
        const std::string& name = series->column.name;
        std::vector<double> times;
        std::vector<double> distances;
        for (std::size_t i = 0; i < readings.size(); ++i)
        {
            times.push_back(readings[i]->time);
            distances.push_back(1e3 * distance(places[i], places.front()));
        }
        const auto rises = [](const std::vector<double>& values)
        {
            return values.size() > 2 &&
                   std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
        };
        if (!rises(times) && !rises(distances))
        {
            return Plot::parity(name, "measured", "simulated",
                                {{"start", measured, before, Series::Style::points, -1},
                                 {"fitted", measured, after}});
        }
        const std::vector<double>& x = rises(times) ? times : distances;
        return {name,
                rises(times) ? "time (s)" : "distance from the first point (mm)",
                name,
                {{"measured", x, measured, Series::Style::points, 1},
                 {"start", x, before, Series::Style::dashed, -1},
                 {"fitted", x, after, Series::Style::line}}};
    }

    const Measured* series;
    NumberColumn byRow;
    std::vector<const Reading*> readings;
    std::vector<Vec3> places;
    std::vector<double> measured;
    std::vector<double> before;
    std::vector<double> after;
};

} // namespace

void reportCalibration(const CalibrationPlan& plan, const Calibration& result,
                       const Path& caseFolder)
{
    const std::vector<NumberColumn> fitted = fittedColumns(plan, result);
    std::cout << fmt::format("\n{:<20}{:>12}{:>16}\n", "Fitted", "value", "standard error");
    for (std::size_t i = 0; i < plan.unknowns.size(); ++i)
    {
        const double error = fitted[3].values[i];
        std::cout << fmt::format("{:<20}{:>12.5g}{:>16}\n", plan.unknowns[i].name,
                                 fitted[2].values[i],
                                 std::isnan(error) ? "open" : fmt::format("{:.2g}", error));
    }
    if (result.errorsAreAssumed)
    {
        std::cout << "With so few readings, the errors rest on each column's `uncertainty`.\n";
    }

    std::cout << fmt::format("\n{:<20}{:>12}{:>16}{:>12}\n", "Mean error of", "readings",
                             "at the start", "fitted");
    std::vector<std::vector<NumberColumn>> simulated(plan.tables.size());
    std::vector<Plot> plots;
    for (std::size_t i = 0; i < plan.series.size(); ++i)
    {
        if (const Comparison column(plan, result, i); !column.readings.empty())
        {
            std::cout << fmt::format("{:<20}{:>12}{:>16}{:>12}\n", column.byRow.name,
                                     column.readings.size(), column.error(column.before),
                                     column.error(column.after));
            simulated[column.series->table].push_back(column.byRow);
            plots.push_back(column.plot());
        }
    }
    std::cout << "These are the readings that were fitted to; expect more on others.\n\n";
    warnOfDoubts(plan, result);

    const Path folder = caseFolder / "calibration";
    std::vector<Output> outputs{
        {folder / "fitted.csv", [&](const Path& file) { writeTable(file, fitted); }},
        {folder / "fit.svg", [&](const Path& file) { writeText(file, asSvg(plots)); }}};
    for (std::size_t i = 0; i < plan.tables.size(); ++i)
    {
        outputs.emplace_back(folder / (plan.tableNames[i] + "_simulated.csv"),
                             [&, i](const Path& file)
                             { plan.tables[i]->writeWith(file, simulated[i], "_simulated"); });
    }
    writeKeepingEarlier(caseFolder, outputs);
    std::cout << fmt::format("Wrote the values, the plot and the simulated readings to {}\n",
                             folder.string());
}

} // namespace meltTrack
