// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "pinnFoam/prediction/Queries.hpp"
#include "pinnFoam/prediction/Tables.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// Of the scale of whatever is varied: far above rounding, and far below the field's own features.
constexpr double probe = 0.01;

constexpr int historySteps = 1000;
constexpr std::size_t mostHistories = 10000;

// By a central difference. vary(queries, row, sign) returns by how much it has changed that row.
template <class Vary>
std::vector<double> slopes(const Model& model, const Queries& queries, const Vary& vary)
{
    Queries above = queries;
    Queries below = queries;
    std::vector<double> result(queries.size());
    for (std::size_t row = 0; row < result.size(); ++row)
    {
        result[row] = vary(above, row, 1.0) - vary(below, row, -1.0);
    }
    const std::vector<double> high = above.temperatures(model);
    const std::vector<double> low = below.temperatures(model);
    for (std::size_t row = 0; row < result.size(); ++row)
    {
        result[row] = (high[row] - low[row]) / result[row];
    }
    return result;
}

NumberColumn coolingRates(const Model& model, const Queries& queries)
{
    const auto goBack = [&](Queries& varied, std::size_t row, double sign)
    {
        const double before = varied.times[row];
        varied.times[row] =
            std::clamp(before - sign * probe * model.scales().time, 0.0, model.window().endTime());
        return before - varied.times[row];
    };
    return {"coolingRate", slopes(model, queries, goBack)};
}

NumberColumn gradients(const Model& model, const Queries& queries)
{
    NumberColumn column{"gradient", std::vector<double>(queries.size())};
    for (int axis = 0; axis < 3; ++axis)
    {
        const auto move = [&](Queries& varied, std::size_t row, double sign)
        {
            const double step = sign * probe * model.scales().radius;
            varied.points[row][axis] += step;
            return step;
        };
        std::ranges::transform(column.values, slopes(model, queries, move), column.values.begin(),
                               [](double a, double b) { return std::hypot(a, b); });
    }
    return column;
}

NumberColumn sensitivities(const Model& model, const Queries& queries, std::size_t i)
{
    const Parameter& parameter = model.window().parameters()[i];
    const auto change = [&](Queries& varied, std::size_t row, double sign)
    {
        double& value = varied.valuesAt(row)[i];
        const double before = value;
        value = std::clamp(value + sign * probe * (parameter.high - parameter.low), parameter.low,
                           parameter.high);
        return value - before;
    };
    return {"dT_d" + parameter.name, slopes(model, queries, change)};
}

// T and what the job asks for besides; NaN where there is no metal.
std::vector<NumberColumn> results(const TableJob& job, Queries queries, bool withCoolingRate)
{
    const Model& model = *job.model;
    MetalFinder metal(model.window(), *job.domain);
    std::vector<std::size_t> outside;
    for (std::size_t row = 0; row < queries.size(); ++row)
    {
        const auto point =
            metal.find(queries.points[row], queries.times[row], queries.valuesAt(row));
        queries.points[row] = point.value_or(model.window().source().start);
        if (!point)
        {
            outside.push_back(row);
        }
    }
    std::vector<NumberColumn> columns{{"T", queries.temperatures(model)}};
    if (withCoolingRate || job.derivatives)
    {
        columns.push_back(coolingRates(model, queries));
    }
    if (job.derivatives)
    {
        columns.push_back(gradients(model, queries));
        for (std::size_t i = 0; i < queries.parameterCount; ++i)
        {
            columns.push_back(sensitivities(model, queries, i));
        }
    }
    for (NumberColumn& column : columns)
    {
        for (const std::size_t row : outside)
        {
            column.values[row] = std::numeric_limits<double>::quiet_NaN();
        }
    }
    fmt::print("{} of {} points lie in the metal (lengths are in metres)\n",
               queries.size() - outside.size(), queries.size());
    return columns;
}

} // namespace

void predictPointTable(const TableJob& job)
{
    const Queries::Columns columns{.points = true};
    const Table table(job.input, Queries::header(job.model->window(), columns));
    table.writeWith(job.output,
                    results(job, Queries::read(table, job.model->window(), columns), false));
}

void predictHistories(const TableJob& job)
{
    const ProcessWindow& window = job.model->window();
    const Queries::Columns given{.points = true, .times = false};
    const Table table(job.input, Queries::header(window, given), Table::Needs::all, mostHistories);
    const Queries places = Queries::read(table, window, given);
    Queries queries;
    for (std::size_t row = 0; row < places.size(); ++row)
    {
        for (int step = 0; step <= historySteps; ++step)
        {
            queries.add(places.points[row], window.endTime() * step / historySteps,
                        places.valuesAt(row));
        }
    }
    std::vector<NumberColumn> columns{{"t", queries.times}};
    std::ranges::move(results(job, std::move(queries), true), std::back_inserter(columns));
    table.writeWith(job.output, columns);
}

} // namespace meltTrack
