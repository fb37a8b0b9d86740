// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Table.hpp"
#include "pinnFoam/Model.hpp"
#include "thermal/Part.hpp"

namespace meltTrack
{

// Rows of a time, a setting and, unless they ask about pools, a point.
struct Queries
{
    // What a table has. Without times, each row gets its setting's poolTime.
    struct Columns
    {
        bool points = false;
        bool times = true;
        Values usual{}; // for parameters without a column; if empty, all but identified need one
    };

    // The columns that a table must have.
    static std::vector<std::string> header(const ProcessWindow& window, const Columns& columns);

    // Fails on a row outside the window.
    static Queries read(const Table& table, const ProcessWindow& window, const Columns& columns);

    std::size_t size() const { return times.size(); }
    void add(const Vec3& point, double time, std::span<const double> itsValues);

    std::span<double> valuesAt(std::size_t row)
    {
        return std::span(values).subspan(row * parameterCount, parameterCount);
    }
    std::span<const double> valuesAt(std::size_t row) const
    {
        return std::span(values).subspan(row * parameterCount, parameterCount);
    }

    Points asPoints(const ProcessWindow& window, const NetworkScales& scales, std::size_t first,
                    std::size_t count) const;

    // The network's, whether or not there is metal.
    std::vector<double> temperatures(const Model& model) const;

    std::vector<Vec3> points;
    std::vector<double> times;
    std::vector<double> values;
    std::size_t parameterCount = 0;
};

// Finds points in the metal. A half model answers for the whole part.
class MetalFinder
{
public:
    MetalFinder(const ProcessWindow& window, const Domain& domain);

    // The point, or its mirror image in the mesh; empty where there is no metal.
    std::optional<Vec3> find(Vec3 point, double time, std::span<const double> values);

private:
    Setting setting_;
    Part part_;
    std::vector<Plane> mirrors_;
    Vec3 middle_;
};

} // namespace meltTrack
