// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/commands/Commands.hpp"

#include "io/Error.hpp"
#include "io/Progress.hpp"

#include <fmt/ranges.h>

#include <iostream>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostRows = 5'000'000;
constexpr std::size_t rowsAtOnce = 20'000;

void warnOfRows(const Table& table, const RowNumbers& rows, std::string_view what)
{
    if (!rows.empty())
    {
        std::cout << fmt::format("Warning: {}: is the first of {} rows that {}\n",
                                 table.where(rows.front()), rows.size(), what);
    }
}

} // namespace

std::vector<NumberColumn> forecastColumns(const SizeModel& model, const Forecast& forecast)
{
    std::vector<NumberColumn> columns;
    for (std::size_t output = 0; output < forecast.sizes.size(); ++output)
    {
        const auto add = [&](const char* suffix, double Size::* figure)
        {
            columns.push_back({model.outputNames()[output] + suffix,
                               std::vector<double>(forecast.outside.size())});
            std::ranges::transform(
                forecast.sizes[output], columns.back().values.begin(), [&](const Size& size)
                { return std::isnan(size.value) ? NAN : size.overall().*figure; });
        };
        add("_predicted", &Size::value);
        add("_lower", &Size::lower);
        add("_upper", &Size::upper);
        if (model.response(output).knowsUnmelted())
        {
            add("_pUnmelted", &Size::unmelted);
        }
    }
    if (!forecast.balling.empty())
    {
        columns.push_back({"pBalling", forecast.balling});
    }
    columns.push_back({"outside", forecast.outside});
    return columns;
}

void noteSimulatedOutputs(const SizeModel& model)
{
    if (!model.simulatedOutputs().empty())
    {
        std::cout << fmt::format(
            "Simulated, not measured: {}. The intervals leave out the simulation's own error.\n",
            fmt::join(model.simulatedOutputs(), ", "));
    }
}

void runSizePredict(const CommandLine& line)
{
    const Path output = line.output("output");
    const SizeModel model = SizeModel::load(line.files[0]);
    const Table table(line.files[1], model.inputNames(), Table::Needs::all, mostRows);
    const Matrix inputs = rowsOf(table, model.inputNames());
    table.reportBlanks(model.inputNames(), "get no prediction");

    std::vector<NumberColumn> columns;
    Progress progress("Predicting");
    for (auto next = inputs.begin(); next != inputs.end();)
    {
        const auto first = std::exchange(next, std::ranges::next(next, rowsAtOnce, inputs.end()));
        const std::vector<NumberColumn> part = forecastColumns(model, model.predict({first, next}));
        columns.resize(part.size());
        for (std::size_t i = 0; i < part.size(); ++i)
        {
            columns[i].name = part[i].name;
            columns[i].values.insert(columns[i].values.end(), part[i].values.begin(),
                                     part[i].values.end());
        }
        progress.update(static_cast<double>(next - inputs.begin()) /
                        static_cast<double>(inputs.size()));
    }
    table.writeWith(output, columns);

    const auto isOutside = [&](std::size_t row) { return columns.back().values[row] == 1; };
    warnOfRows(table, rowsWhere(inputs.size(), isOutside),
               "lie outside the model's data; see the column `outside`");
    warnOfRows(table,
               rowsWhere(inputs.size(), [&](std::size_t row)
                         { return isOutside(row) && std::isnan(columns.front().values[row]); }),
               "get no prediction, since an input that was always positive is not");
    noteSimulatedOutputs(model);
    std::cout << fmt::format("Wrote {} rows to {}\n", inputs.size(), output.string());
}

} // namespace meltTrack
