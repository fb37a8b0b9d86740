// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "io/Workbook.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostColumns = 1 << 14;
constexpr std::size_t mostCells = 200'000'000;
constexpr int mostRowsAboveHeader = 100;

using Cells = std::vector<std::string_view>;

// The columns of that name. Exact spelling wins, because t and T are different things.
std::vector<std::size_t> columnsNamed(const Cells& header, std::string_view name)
{
    const bool spelledExactly = std::ranges::find(header, name) != header.end();
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < header.size(); ++i)
    {
        if (spelledExactly ? header[i] == name : boost::iequals(header[i], name))
        {
            columns.push_back(i);
        }
    }
    return columns;
}

// "# 3" starts a comment, while "#3" may name a sample.
bool isComment(const Cells& cells)
{
    return cells[0] == "#" || cells[0].starts_with("# ") ||
           (cells[0].starts_with('#') && cells.size() == 1);
}

bool isBlank(std::string_view cell)
{
    constexpr std::array gaps{"", "-", "NA", "N/A", "NaN", "#N/A", "#DIV/0!", "#VALUE!", "#REF!"};
    return cell.empty() ||
           (std::isdigit(static_cast<unsigned char>(cell.back())) == 0 &&
            std::ranges::any_of(gaps, [&](const char* gap) { return boost::iequals(cell, gap); }));
}

bool sumsUp(std::string_view label)
{
    constexpr std::array labels{"total", "sum", "average", "mean", "std", "stdev", "min", "max"};
    return std::ranges::any_of(labels,
                               [&](const char* known) { return boost::iequals(label, known); });
}

// The row that looks most like the header, for an error message.
struct NearMiss
{
    void consider(const Cells& cells, std::vector<std::string> missing)
    {
        std::vector<std::string> names;
        for (const std::string_view cell : cells)
        {
            if (names.size() < mostNamed && !cell.empty() && !parseNumber(cell))
            {
                names.emplace_back(cell.substr(0, 60));
            }
        }
        if (lacking.empty() || missing.size() < lacking.size() ||
            (missing.size() == lacking.size() && !isSpaced && names.size() > present.size()))
        {
            lacking = std::move(missing);
            present = std::move(names);
        }
    }

    static constexpr std::size_t mostNamed = 60;

    bool isSpaced = false; // any sentence would pass for a header
    std::vector<std::string> lacking;
    std::vector<std::string> present;
};

} // namespace

Table::Table(Path file, const std::vector<std::string>& wanted, Needs needs, std::size_t mostRows)
    : file_(std::move(file)), mostRows_(mostRows)
{
    read(
        [&](const Cells& row)
        {
            std::vector<std::string> missing = wanted;
            std::erase_if(missing, [&](auto& name) { return !columnsNamed(row, name).empty(); });
            missing.resize(needs == Needs::any && missing.size() < wanted.size() ? 0
                                                                                 : missing.size());
            return missing;
        });
}

Table::Table(Path file, const std::function<bool(std::string_view)>& isWanted,
             const std::string& wanted, std::size_t mostRows)
    : file_(std::move(file)), mostRows_(mostRows)
{
    read([&](const Cells& row)
         { return std::vector<std::string>(std::ranges::any_of(row, isWanted) ? 0 : 1, wanted); });
}

void Table::read(const HeaderTest& lacking)
{
    isWorkbook_ = isWorkbook(file_);
    std::vector<Sheet> sheets;
    if (isWorkbook_)
    {
        sheets = readWorkbook(file_);
    }
    else
    {
        sheets.emplace_back("", unwrapRows(readLines(file_, mostRows_)));
    }
    NearMiss nearest;
    for (Sheet& sheet : sheets)
    {
        text_ = std::move(sheet.text);
        for (const char separator : std::string_view(isWorkbook_ ? "," : ",;\t| "))
        {
            nearest.isSpaced = separator == ' ';
            CsvRows rows(text_, separator);
            for (int tried = 0; tried < mostRowsAboveHeader && rows.next(header_); ++tried)
            {
                if (std::vector<std::string> missing = lacking(header_); !missing.empty())
                {
                    nearest.consider(header_, std::move(missing));
                    continue;
                }
                if (sheets.size() > 1)
                {
                    std::cout << fmt::format("{0}: reading the sheet {1}. For another, write "
                                             "{0}:SHEET\n",
                                             file_.string(), sheet.name);
                }
                separator_ = separator;
                readRows(rows.rest(), rows.nextLine());
                return;
            }
        }
    }
    fail("{}: no column is named {}. The columns are: {:?}. A table is an xlsx workbook, or CSV in "
         "UTF-8",
         file_.string(), fmt::join(nearest.lacking.empty() ? lacking({}) : nearest.lacking, " or "),
         fmt::join(nearest.present, ", "));
}

void Table::checkSize(std::size_t rows) const
{
    if (rows > mostRows_)
    {
        rejectRowCount(file_, mostRows_);
    }
    if (header_.size() > mostColumns || rows * header_.size() > mostCells)
    {
        fail("{}: {} rows of {} columns are past the limit of {} columns or {} cells",
             file_.string(), rows, header_.size(), mostColumns, mostCells);
    }
}

void Table::readRows(std::string_view rest, std::size_t line)
{
    while (header_.size() > 1 && header_.back().empty())
    {
        header_.pop_back();
    }
    const std::size_t expected = countRows(rest);
    checkSize(expected);
    lines_.reserve(expected);
    cells_.reserve(expected * header_.size());
    CsvRows rows(rest, separator_, line);
    Cells cells;
    while (rows.next(cells))
    {
        const bool isEmpty = std::ranges::all_of(cells, &std::string_view::empty);
        if (isEmpty || isComment(cells))
        {
            continue;
        }
        lines_.push_back(rows.line());
        checkSize(rowCount());
        if (rows.quoteIsOpen())
        {
            fail("{}: a quote is opened and never closed", where(rowCount() - 1));
        }
        while (cells.size() > header_.size() && (cells.back().empty() || isWorkbook_))
        {
            cells.pop_back();
        }
        if (cells.size() > header_.size())
        {
            fail("{}: the row has {} cells and the header {}. Decimal commas need semicolons or "
                 "tabs between the cells",
                 where(rowCount() - 1), cells.size(), header_.size());
        }
        cells.resize(header_.size());
        for (const std::string_view cell : cells)
        {
            noteDecimalMark(cell);
            cells_.push_back(cell);
        }
    }
    // Where the first row has such a label too, they are the table's own.
    while (rowCount() > 1 && sumsUp(cells_[cells_.size() - header_.size()]) && !sumsUp(cells_[0]))
    {
        std::cout << fmt::format("Warning: {}: this row sums up the others, and is left out\n",
                                 where(rowCount() - 1));
        lines_.pop_back();
        cells_.resize(rowCount() * header_.size());
    }
    if (lines_.empty())
    {
        fail("{}: there are no rows below the header", file_.string());
    }
}

void Table::noteDecimalMark(std::string_view cell)
{
    const std::size_t mark = cell.find_first_of(",.");
    if (mark != std::string_view::npos)
    {
        bool& seen = cell[mark] == ',' ? hasDecimalComma_ : hasDecimalPoint_;
        seen = seen || (!looksGrouped(cell) && parseNumber(cell).has_value());
    }
}

bool Table::isAmbiguous(std::string_view cell) const
{
    if (!looksGrouped(cell))
    {
        return false;
    }
    const bool hasComma = cell.find(',') != std::string_view::npos;
    return hasComma ? hasDecimalPoint_ || !hasDecimalComma_ : hasDecimalComma_;
}

bool Table::has(const std::string& column) const
{
    return !columnsNamed(header_, column).empty();
}

std::size_t Table::columnNamed(const std::string& column) const
{
    const std::vector<std::size_t> found = columnsNamed(header_, column);
    if (found.size() != 1)
    {
        fail("{}: {} columns are named {}. The columns are: {:?}", file_.string(), found.size(),
             column, fmt::join(header_, ", "));
    }
    return found[0];
}

double Table::number(std::size_t row, std::size_t column) const
{
    const std::string_view cell = cells_[row * header_.size() + column];
    const std::optional<double> value = parseNumber(cell);
    if (!value)
    {
        fail("{}: {} must be a number, but is \"{:.40}\"", where(row), header_[column], cell);
    }
    if (isAmbiguous(cell))
    {
        fail("{}: the mark in {} = {} may be decimal or group thousands; write numbers without "
             "grouping, and with one decimal mark throughout",
             where(row), header_[column], cell);
    }
    return *value;
}

std::vector<double> Table::numbers(const std::string& column) const
{
    const std::size_t found = columnNamed(column);
    std::vector<double> values(rowCount());
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        values[row] = number(row, found);
    }
    return values;
}

std::vector<double> Table::numbersOrBlanks(const std::string& column) const
{
    const std::size_t found = columnNamed(column);
    std::vector<double> values(rowCount());
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        values[row] = isBlank(cells_[row * header_.size() + found]) ? NAN : number(row, found);
    }
    return values;
}

std::vector<std::string_view> Table::words(const std::string& column) const
{
    const std::size_t found = columnNamed(column);
    std::vector<std::string_view> values(rowCount());
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        const std::string_view cell = cells_[row * header_.size() + found];
        values[row] = isBlank(cell) ? "" : cell;
    }
    return values;
}

void Table::reportBlanks(const std::vector<std::string>& columns,
                         std::string_view consequence) const
{
    constexpr std::size_t mostNamed = 50;
    std::vector<std::size_t> positions(columns.size());
    std::ranges::transform(columns, positions.begin(),
                           [&](const std::string& name) { return columnNamed(name); });
    std::vector<std::string> named;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rowCount(); ++row)
    {
        Cells blanks;
        for (const std::size_t column : positions)
        {
            if (isBlank(cells_[row * header_.size() + column]))
            {
                blanks.push_back(header_[column]);
            }
        }
        if (!blanks.empty() && ++count <= mostNamed)
        {
            named.push_back(fmt::format("line {} ({})", lines_[row], fmt::join(blanks, ", ")));
        }
    }
    if (count > 0)
    {
        std::cout << fmt::format("Warning: {}: {} of {} rows have blank cells, and {}: {}{}\n",
                                 file_.string(), count, rowCount(), consequence,
                                 fmt::join(named, ", "), count > mostNamed ? ", and more" : "");
    }
}

std::string Table::where(std::size_t row) const
{
    return fmt::format("{}, line {}", file_.string(), lines_[row]);
}

std::string Table::plainCell(std::string_view cell) const
{
    if (!parseNumber(cell) || isAmbiguous(cell))
    {
        return csvText(cell);
    }
    std::string number(cell);
    std::ranges::replace(number, ',', '.');
    return number;
}

} // namespace meltTrack
