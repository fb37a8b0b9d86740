// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Columns.hpp"
#include "io/Table.hpp"
#include "study/Study.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

// An entry to fit. The fit sees it as a share of its range, which is logarithmic if it is wide.
struct Unknown
{
    double valueAt(double share) const;
    double shareOf(double value) const;

    std::string name;
    std::string entry;
    double low;
    double high;
    double start; // a share
};

// One setting at which something was measured: its pool, or temperatures at some points.
struct Experiment
{
    bool isPool() const { return points.empty(); }

    Json changes;
    std::string where; // its first row
    std::vector<Vec3> points{};
    double endTime = 0;
};

// A column of measurements.
struct Measured
{
    bool isTemperature() const { return column.result == "T"; }

    std::size_t table;
    MappedColumn column;
    std::optional<double> uncertainty; // a share of a size, or kelvin
};

// One cell of such a column.
struct Reading
{
    std::size_t series;
    std::size_t row;
    std::size_t experiment;
    double value;
    double time = 0;
    std::size_t point = 0;
};

// What calibrateDict says, with its tables read and checked.
struct CalibrationPlan
{
    CalibrationPlan(const Entries& calibrateDict, const CaseTemplate& original);

    // An experiment's changes, with the unknowns at shares of their ranges.
    Json changesAt(std::span<const double> shares, Json changes = Json::object()) const;

    std::vector<Unknown> unknowns;
    std::vector<std::string> tableNames;
    std::vector<std::unique_ptr<Table>> tables;
    std::vector<Measured> series;
    std::vector<Experiment> experiments;
    std::vector<Reading> readings;

private:
    void addTable(const Entries& given, const CaseTemplate& original);
    void addReadings(const std::vector<Json>& changes,
                     const std::array<std::vector<double>, 4>& places);
    std::size_t experimentFor(const Json& changes, bool isPool, const std::string& where);

    std::map<std::string, std::size_t> experimentNumbers_;
};

} // namespace meltTrack
