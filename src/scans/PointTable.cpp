// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/PointTable.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "io/Table.hpp"
#include "io/Workbook.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>

#include <map>
#include <optional>

namespace meltTrack
{

namespace
{

using Columns = std::vector<std::vector<double>>;

// The first run of letters, in lower case: x for "X [mm]", "x_mm" or "//X".
std::string stemOf(std::string_view name)
{
    const auto isLetter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    const auto start = std::ranges::find_if(name, isLetter);
    return boost::to_lower_copy(std::string(start, std::find_if_not(start, name.end(), isLetter)));
}

bool namesAxis(std::string_view name, std::string_view axis)
{
    return stemOf(name) == axis && std::ranges::count(name, ' ') < 2 &&
           name.find_first_of(",;|\t") == std::string_view::npos;
}

std::vector<std::string> coordinateNames(const Table& table)
{
    std::vector<std::string> found;
    for (const char* axis : {"x", "y", "z"})
    {
        std::ranges::copy_if(table.names(), std::back_inserter(found),
                             [&](const std::string& name) { return namesAxis(name, axis); });
    }
    if (found.size() < 2 || std::ranges::adjacent_find(found, {}, stemOf) != found.end())
    {
        fail("{}: cannot tell the coordinates among {}; name them with -columns",
             table.file().string(), table.names());
    }
    return found;
}

std::string lineName(const Table& table)
{
    for (const char* usual : {"scanid", "profileid", "lineid", "scan", "profile", "line", "frame"})
    {
        for (const std::string& name : table.names())
        {
            if (stemOf(name) == usual)
            {
                return name;
            }
        }
    }
    return "";
}

std::vector<double> lineNumbers(const Table& table, const std::string& column)
{
    std::map<std::string_view, double> numbers;
    std::vector<double> found;
    for (const std::string_view label : table.words(column))
    {
        const auto next = static_cast<double>(numbers.size());
        found.push_back(label.empty() ? NAN : numbers.emplace(label, next).first->second);
    }
    return found;
}

using Cells = std::vector<std::string_view>;

// Scanners write NaN where they saw nothing.
std::optional<double> coordinateIn(std::string_view cell)
{
    const std::optional<double> value = parseNumber(cell);
    return !value && boost::iequals(cell, "NaN") ? NAN : value;
}

// Passes over empty rows and comments, and drops empty cells at the end.
bool nextRow(CsvRows& rows, Cells& cells)
{
    while (rows.next(cells))
    {
        while (!cells.empty() && cells.back().empty())
        {
            cells.pop_back();
        }
        if (!cells.empty() && !cells[0].starts_with('#'))
        {
            return true;
        }
    }
    return false;
}

// Scanners often write x y z with no header, and perhaps normals or colours after them.
std::optional<Columns> readBareNumbers(const Path& file)
{
    const std::string text = readLines(file, mostTableRows);
    Cells cells;
    for (const char separator : std::string_view(";\t ,"))
    {
        CsvRows rows(text, separator);
        if (!nextRow(rows, cells) || cells.size() < 2 ||
            !std::ranges::all_of(cells, [](auto cell) { return coordinateIn(cell).has_value(); }) ||
            (separator == ' ' && cells[0].ends_with(',')))
        {
            continue;
        }
        Columns columns(std::min<std::size_t>(cells.size(), 3));
        do
        {
            for (std::size_t i = 0; i < columns.size(); ++i)
            {
                const auto value = i < cells.size() ? coordinateIn(cells[i]) : std::nullopt;
                if (!value)
                {
                    fail("{}, line {}: expected {} numbers, but found {:.100}", file.string(),
                         rows.line(), columns.size(), fmt::format("{:?}", fmt::join(cells, " ")));
                }
                columns[i].push_back(*value);
            }
        } while (nextRow(rows, cells));
        return columns;
    }
    return std::nullopt;
}

bool isConstant(const std::vector<double>& values)
{
    return std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end();
}

ScannedPoints asPoints(Columns columns, std::vector<double> lines)
{
    // One profile in space has an x or a y that does not change.
    if (columns.size() == 3 && (isConstant(columns[0]) || isConstant(columns[1])))
    {
        columns.erase(columns.begin() + (isConstant(columns[1]) ? 1 : 0));
    }
    ScannedPoints points{{}, columns.size() == 2};
    lines.resize(columns[0].size());
    for (std::size_t i = 0; i < lines.size(); ++i)
    {
        const ScanPoint point{columns[0][i], points.areLines ? lines[i] : columns[1][i],
                              columns.back()[i]};
        if (std::isfinite(point[0] + point[1] + point[2]))
        {
            points.cloud.push_back(point);
        }
    }
    if (points.areLines)
    {
        std::ranges::stable_sort(points.cloud, {}, [](auto& point) { return point[bead::along]; });
    }
    return points;
}

} // namespace

ScannedPoints readPointTable(const Path& file, const PointColumns& columns)
{
    std::vector<std::string> names = columns.coordinates;
    if (names.size() == 1 || names.size() > 3)
    {
        fail("-columns takes three coordinates, or the two of a profile line, not {}", names);
    }
    if (names.empty() && columns.line.empty() && !isWorkbook(file))
    {
        if (std::optional<Columns> bare = readBareNumbers(file))
        {
            return asPoints(std::move(*bare), {});
        }
    }
    const auto namesHeight = [](std::string_view name)
    { return namesAxis(name, "z") || namesAxis(name, "y"); };
    const Table table = names.empty() ? Table(file, namesHeight, "y or z (-columns names others)")
                                      : Table(file, names);
    names = names.empty() ? coordinateNames(table) : names;
    Columns values(names.size());
    std::ranges::transform(names, values.begin(),
                           [&](const std::string& name) { return table.numbersOrBlanks(name); });
    const std::string line =
        columns.line.empty() && names.size() == 2 ? lineName(table) : columns.line;
    if (!line.empty())
    {
        names.push_back(line);
    }
    table.reportBlanks(names, "are left out");
    return asPoints(std::move(values),
                    line.empty() ? std::vector<double>() : lineNumbers(table, line));
}

} // namespace meltTrack
