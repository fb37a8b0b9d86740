// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/CalibrationPlan.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "study/Settings.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <cmath>
#include <iostream>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostUnknowns = 10;
constexpr std::size_t mostExperiments = 2000;
constexpr std::size_t mostPoints = 5000;

const std::vector<std::string_view>& measurableNames()
{
    static const std::vector<std::string_view> names{"length",    "width",      "depth",
                                                     "beadWidth", "beadHeight", "T"};
    return names;
}

const std::vector<std::string_view>& coordinateNames()
{
    static const std::vector<std::string_view> names{"x", "y", "z", "t"};
    return names;
}

bool isLogarithmic(const Unknown& unknown)
{
    return unknown.low > 0 && unknown.high > 10 * unknown.low;
}

Unknown readUnknown(const MappedColumn& column, const Entries& given, const CaseTemplate& original)
{
    const std::array range = given.interval("range");
    Unknown unknown{column.name, column.entry, range[0], range[1], 0.5};
    for (const double end : range)
    {
        try
        {
            original.with({{column.entry, end}});
        }
        catch (const Error& fault)
        {
            given.reject("range", fmt::format("is not allowed at one end: {}", fault.what()));
        }
    }
    const double own = parseNumber(original.value(column.entry).value_or("")).value_or(NAN);
    const double start = given.numberOr("start", own);
    if (given.has("start") ? start >= range[0] && start <= range[1]
                           : start > range[0] && start < range[1])
    {
        unknown.start = unknown.shareOf(start);
    }
    else if (given.has("start"))
    {
        given.reject("start", "lies outside the range");
    }
    return unknown;
}

// Without a map, a table is in SI units, and its columns have our names.
std::vector<MappedColumn> plainColumns(const Table& table, const CaseTemplate& original)
{
    std::vector<MappedColumn> columns = entryColumns(table, original);
    for (const std::string& name : table.names())
    {
        for (const std::string_view result : measurableNames())
        {
            if (result == "T" ? name == result : boost::iequals(name, result))
            {
                columns.push_back({.name = name, .result = std::string(result)});
            }
        }
    }
    return columns;
}

// x, y, z and t of each row of a column of temperatures. Columns go before fixed values.
std::array<std::vector<double>, 4> readPlaces(const Table& table,
                                              const std::vector<MappedColumn>& columns,
                                              const Entries& given, const std::string& name)
{
    std::array<std::vector<double>, 4> places;
    if (!given.has("columns"))
    {
        std::ranges::transform(coordinateNames(), places.begin(), [&](std::string_view coordinate)
                               { return table.numbersOrBlanks(std::string(coordinate)); });
        return places;
    }
    const Entries own = given.section("columns").section(name);
    for (std::size_t axis = 0; axis < 3 && own.has("point"); ++axis)
    {
        places[axis].assign(table.rowCount(), own.numbers("point", 3)[axis]);
    }
    places[3].assign(own.has("time") ? table.rowCount() : 0, own.numberOr("time", 0));
    for (const MappedColumn& column : columns)
    {
        if (const Entries other = given.section("columns").section(column.name);
            other.has("coordinate"))
        {
            std::vector<double>& values = places[other.choice("coordinate", coordinateNames())] =
                table.numbersOrBlanks(column.name);
            std::ranges::transform(values, values.begin(),
                                   [&](double value) { return column.toCase(value); });
        }
    }
    if (const auto* const lacking = std::ranges::find_if(places, &std::vector<double>::empty);
        lacking != places.end())
    {
        own.reject(lacking == &places[3] ? "time" : "point",
                   fmt::format("is missing, and no column has `coordinate {};`",
                               coordinateNames()[lacking - places.data()]));
    }
    return places;
}

void checkReading(const Measured& series, const Reading& reading, const Table& table)
{
    const bool isPossible = series.isTemperature() ? reading.value >= 150 && reading.value < 1e4
                                                   : reading.value >= 1e-7 && reading.value < 0.1;
    if (!isPossible)
    {
        fail("{}: {} would be {:g} {}. Are its scale and offset right?", table.where(reading.row),
             series.column.name, reading.value, series.isTemperature() ? "K" : "m");
    }
    if (reading.time < 0)
    {
        fail(
            "{}: the time is {:g} s, before the beam starts. Shift it with `offset`, and leave out "
            "earlier rows",
            table.where(reading.row), reading.time);
    }
}

} // namespace

double Unknown::valueAt(double share) const
{
    return isLogarithmic(*this) ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

double Unknown::shareOf(double value) const
{
    return isLogarithmic(*this) ? std::log(value / low) / std::log(high / low)
                                : (value - low) / (high - low);
}

CalibrationPlan::CalibrationPlan(const Entries& calibrateDict, const CaseTemplate& original)
{
    calibrateDict.allowOnly(StudyOptions::keysWith({"fit", "measurements"}));
    const Entries fit = calibrateDict.section("fit");
    for (const std::string& name : fit.keys())
    {
        fit.section(name).allowOnly({"entry", "range", "start"});
    }
    std::vector<MappedColumn> columns = readColumns(fit, {}, {"entry", "range", "start"});
    checkEntries(columns, fit, original);
    if (columns.empty() || columns.size() > mostUnknowns)
    {
        calibrateDict.reject("fit", fmt::format("must have 1 to {} entries", mostUnknowns));
    }
    for (const MappedColumn& column : columns)
    {
        unknowns.push_back(readUnknown(column, fit.section(column.name), original));
    }

    const Entries measurements = calibrateDict.section("measurements");
    tableNames = measurements.keys();
    for (const std::string& name : tableNames)
    {
        if (name.find('/') != std::string::npos || name == "fitted")
        {
            measurements.reject(name, "cannot name a table; choose another word");
        }
        addTable(measurements.section(name), original);
    }
    if (readings.empty())
    {
        calibrateDict.reject("measurements", "hold no value to fit to");
    }
}

void CalibrationPlan::addTable(const Entries& given, const CaseTemplate& original)
{
    given.allowOnly({"file", "columns"});
    const Path file = original.folder() / given.word("file");
    std::vector<MappedColumn> columns;
    if (given.has("columns"))
    {
        columns = readColumns(given.section("columns"), measurableNames(),
                              {"coordinate", "point", "time", "uncertainty"});
        checkEntries(columns, given.section("columns"), original);
        tables.push_back(std::make_unique<Table>(file, namesOf(columns)));
    }
    else
    {
        tables.push_back(std::make_unique<Table>(
            file, std::vector<std::string>(measurableNames().begin(), measurableNames().end()),
            Table::Needs::any));
        columns = plainColumns(*tables.back(), original);
    }
    const Table& table = *tables.back();
    const std::vector<Json> changes = changesOfRows(table, columns, original);
    table.reportBlanks(namesOf(columns), "count only as far as they are filled");
    for (const MappedColumn& column : columns)
    {
        if (std::ranges::count(unknowns, column.entry, &Unknown::entry) > 0)
        {
            fail("{}: the column {} sets {}, which is also to be fitted", file.string(),
                 column.name, column.entry);
        }
        if (column.result.empty())
        {
            continue;
        }
        checkResult(column, original);
        series.push_back({tables.size() - 1, column, std::nullopt});
        if (given.has("columns") &&
            given.section("columns").section(column.name).has("uncertainty"))
        {
            series.back().uncertainty = given.section("columns")
                                            .section(column.name)
                                            .number("uncertainty", Range::positive);
        }
        addReadings(changes, series.back().isTemperature()
                                 ? readPlaces(table, columns, given, column.name)
                                 : std::array<std::vector<double>, 4>{});
    }
}

void CalibrationPlan::addReadings(const std::vector<Json>& changes,
                                  const std::array<std::vector<double>, 4>& places)
{
    const Table& table = *tables.back();
    const Measured& measured = series.back();
    const bool isPool = !measured.isTemperature();
    const std::vector<double> values = table.numbersOrBlanks(measured.column.name);
    int unmelted = 0;
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        const Vec3 point = isPool ? Vec3{} : Vec3{places[0][row], places[1][row], places[2][row]};
        const double time = isPool ? 0 : places[3][row];
        unmelted += isPool && values[row] == 0 ? 1 : 0;
        if (changes[row].is_null() ||
            std::isnan(values[row] + point[0] + point[1] + point[2] + time) ||
            (isPool && values[row] == 0))
        {
            continue;
        }
        Reading reading{series.size() - 1, row,
                        experimentFor(changes[row], isPool, table.where(row)),
                        measured.column.toCase(values[row]), time};
        checkReading(measured, reading, table);
        if (Experiment& experiment = experiments[reading.experiment]; !isPool)
        {
            reading.point = std::ranges::find(experiment.points, point) - experiment.points.begin();
            experiment.points.resize(std::max(experiment.points.size(), reading.point + 1), point);
            experiment.endTime = std::max(experiment.endTime, time);
            if (experiment.points.size() > mostPoints)
            {
                fail("{}: is past the limit of {} points", table.where(row), mostPoints);
            }
        }
        readings.push_back(reading);
    }
    if (unmelted > 0)
    {
        std::cout << fmt::format("Warning: {}: {} is zero in {} rows, which are not fitted to\n",
                                 table.file().string(), measured.column.name, unmelted);
    }
}

std::size_t CalibrationPlan::experimentFor(const Json& changes, bool isPool,
                                           const std::string& where)
{
    const auto [found, isNew] = experimentNumbers_.try_emplace(
        fmt::format("{}{}", isPool, changes.dump()), experiments.size());
    if (isNew)
    {
        experiments.push_back({changes, where});
    }
    if (experiments.size() > mostExperiments)
    {
        fail("{}: is past the limit of {} settings", where, mostExperiments);
    }
    return found->second;
}

Json CalibrationPlan::changesAt(std::span<const double> shares, Json changes) const
{
    for (std::size_t i = 0; i < unknowns.size(); ++i)
    {
        changes[unknowns[i].entry] = unknowns[i].valueAt(shares[i]);
    }
    return changes;
}

} // namespace meltTrack
