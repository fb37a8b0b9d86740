// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/prediction/Queries.hpp"

#include "io/Error.hpp"
#include "pinnFoam/core/Parallel.hpp"

#include <cmath>

namespace meltTrack
{

std::vector<std::string> Queries::header(const ProcessWindow& window, const Columns& columns)
{
    std::vector<std::string> names;
    if (columns.points)
    {
        names = {"x", "y", "z"};
    }
    if (columns.times)
    {
        names.emplace_back("t");
    }
    for (const Parameter& parameter : window.parameters())
    {
        if (columns.usual.empty() && !parameter.identified)
        {
            names.push_back(parameter.name);
        }
    }
    return names;
}

Queries Queries::read(const Table& table, const ProcessWindow& window, const Columns& columns)
{
    const std::size_t rows = table.rowCount();
    Queries queries;
    queries.parameterCount = window.parameters().size();
    queries.times = columns.times ? table.numbers("t") : std::vector<double>(rows);
    queries.values.resize(rows * queries.parameterCount);
    queries.points.resize(columns.points ? rows : 0);
    for (int axis = 0; axis < 3 && columns.points; ++axis)
    {
        const std::vector<double> coordinates = table.numbers(std::string(1, "xyz"[axis]));
        for (std::size_t row = 0; row < rows; ++row)
        {
            queries.points[row][axis] = coordinates[row];
        }
    }
    for (std::size_t i = 0; i < queries.parameterCount; ++i)
    {
        const Parameter& parameter = window.parameters()[i];
        const std::vector<double> column =
            table.has(parameter.name)
                ? table.numbers(parameter.name)
                : std::vector(rows,
                              parameter.identified ? *parameter.identified : columns.usual.at(i));
        for (std::size_t row = 0; row < rows; ++row)
        {
            queries.valuesAt(row)[i] = column[row];
        }
    }
    Setting setting(window);
    for (std::size_t row = 0; row < rows; ++row)
    {
        try
        {
            window.checkValues(queries.valuesAt(row));
            window.checkTime(queries.times[row]);
        }
        catch (const Error& fault)
        {
            fail("{}: {}", table.where(row), fault.what());
        }
        if (!columns.times)
        {
            setting.setQuickly(queries.valuesAt(row));
            queries.times[row] = setting.poolTime();
        }
    }
    return queries;
}

void Queries::add(const Vec3& point, double time, std::span<const double> itsValues)
{
    points.push_back(point);
    times.push_back(time);
    values.insert(values.end(), itsValues.begin(), itsValues.end());
    parameterCount = itsValues.size();
}

Points Queries::asPoints(const ProcessWindow& window, const NetworkScales& scales,
                         std::size_t first, std::size_t count) const
{
    Setting setting(window);
    Points list(window, scales);
    for (std::size_t row = first; row < first + count; ++row)
    {
        setting.setQuickly(valuesAt(row));
        list.add(setting, points[row], times[row]);
    }
    return list;
}

std::vector<double> Queries::temperatures(const Model& model) const
{
    const std::size_t batch = model.goodBatch();
    std::vector<double> result(size());
    inParallel(static_cast<int>((size() + batch - 1) / batch), availableThreads(),
               [&](int index)
               {
                   const std::size_t first = index * batch;
                   std::ranges::copy(
                       model.temperatures(asPoints(model.window(), model.scales(), first,
                                                   std::min(batch, size() - first))),
                       &result[first]);
               });
    return result;
}

MetalFinder::MetalFinder(const ProcessWindow& window, const Domain& domain)
    : setting_(window),
      part_(domain, setting_.process()),
      mirrors_(part_.mirrors()),
      middle_(domain.grid().bounds().centre())
{
}

std::optional<Vec3> MetalFinder::find(Vec3 point, double time, std::span<const double> values)
{
    setting_.setQuickly(values);
    for (const auto& [axis, position] : mirrors_)
    {
        point[axis] = position + std::copysign(point[axis] - position, middle_[axis] - position);
    }
    return part_.contains(point, time) ? std::optional(point) : std::nullopt;
}

} // namespace meltTrack
