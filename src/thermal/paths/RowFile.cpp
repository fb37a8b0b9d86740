// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr std::size_t rowLength = 6;

// Above this, a multiplier of the power was surely meant as watts.
constexpr double highestMultiplier = 10;

using Cells = std::vector<std::string_view>;

bool isNumber(std::string_view cell)
{
    return parseNumber(cell).has_value();
}

// Titles, column names and adamantine's row count have few numbers. A mistyped row has many, also
// where a spreadsheet's #DIV/0! looks like a comment.
bool isHeader(std::string_view line)
{
    Cells cells;
    Cells scratch;
    splitAtBestSeparator(line, rowLength, cells, scratch);
    return std::ranges::count_if(cells, isNumber) < 4;
}

std::array<double, rowLength> numbersOf(const Cells& cells, const Scan& scan)
{
    if (cells.size() != rowLength)
    {
        fail("{}: a row has the six values mode x y z power param, and this one has {}",
             scan.where(), cells.size());
    }
    std::array<double, rowLength> row{};
    for (std::size_t i = 0; i < rowLength; ++i)
    {
        const std::optional<double> value = parseNumber(cells[i]);
        if (!value)
        {
            fail("{}: \"{:.40}\" is not a number", scan.where(), cells[i]);
        }
        row[i] = *value;
    }
    return row;
}

// Only a power is ever in the thousands. A point in it is decimal unless commas have been.
void checkPower(std::string_view cell, bool hasDecimalComma, const Scan& scan)
{
    const bool hasComma = cell.find(',') != std::string_view::npos;
    if (looksGrouped(cell) && (hasComma || hasDecimalComma))
    {
        fail("{}: the {} in the power {} may be decimal or group thousands; write it as in 1500 or "
             "1.5",
             scan.where(), hasComma ? "comma" : "point", cell);
    }
}

} // namespace

Scan readRows(const Entries& source, const RowFormat& format)
{
    const Entries path = source.section("path");
    allowPathKeys(path, {"file", "format"});
    const double wattsPerUnit = format.holdsWatts ? 1 : ratedPower(source, Range::positive);
    Scan scan;
    scan.readFrom(path.word("file"));
    bool isFirstRow = true;
    bool hasDecimalComma = false;
    Cells cells;
    Cells scratch;

    const auto readLine = [&](std::string_view line, std::size_t number)
    {
        const std::string_view content = line.substr(0, std::min(line.find('#'), line.find("//")));
        if (content.find("SCAN_PATH_END") != std::string_view::npos)
        {
            return false;
        }
        splitAtBestSeparator(content, rowLength, cells, scratch);
        if (cells.empty() || (isFirstRow && isHeader(line)))
        {
            return true;
        }
        scan.atLine(number);
        const auto [mode, x, y, z, power, parameter] = numbersOf(cells, scan);
        hasDecimalComma = hasDecimalComma ||
                          std::ranges::any_of(cells, [](std::string_view cell)
                                              { return cell.find(',') != std::string_view::npos; });
        checkPower(cells[4], hasDecimalComma, scan);
        const Vec3 point{x * format.metresPerUnit, y * format.metresPerUnit,
                         z * format.metresPerUnit};
        if (!format.holdsWatts && power > highestMultiplier)
        {
            fail("{}: this format's fifth column multiplies the source's power, but is {:g}: is it "
                 "in watts?",
                 scan.where(), power);
        }
        if (mode == 1)
        {
            scan.jumpTo(point);
            scan.dwell(parameter, power * wattsPerUnit);
        }
        else if (mode != 0 || (isFirstRow && format.startsWithJump))
        {
            fail("{}: the mode is {:g}, and must be {}1 (a jump and a dwell)", scan.where(), mode,
                 isFirstRow && format.startsWithJump ? "" : "0 (a line) or ");
        }
        else
        {
            scan.lineTo(point, parameter, power * wattsPerUnit);
        }
        isFirstRow = false;
        return true;
    };
    forEachLine(path.word("file"), readLine);
    return scan;
}

} // namespace meltTrack
