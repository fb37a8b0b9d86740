// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Lines.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

// A column to write. NaN is written as an empty cell.
struct NumberColumn
{
    std::string name;
    std::vector<double> values;

    // If there are any, each value is the position of a word in this list.
    std::vector<std::string> words{};
};

// A table as people save it: an xlsx workbook, or text with commas, semicolons, tabs or spaces
// between cells; with decimal commas, any letter case in the header, titles above it, and empty or
// # rows.
class Table
{
public:
    enum class Needs
    {
        all,
        any
    };

    // The header is the first row that names the wanted columns. In a workbook it is looked for
    // sheet by sheet, unless the file is given as name.xlsx:sheet.
    Table(Path file, const std::vector<std::string>& wanted, Needs needs = Needs::all,
          std::size_t mostRows = mostTableRows);

    // The header is the first row with a cell that passes a test, which `wanted` describes.
    Table(Path file, const std::function<bool(std::string_view)>& isWanted,
          const std::string& wanted, std::size_t mostRows = mostTableRows);

    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;

    const Path& file() const { return file_; }
    std::vector<std::string> names() const { return {header_.begin(), header_.end()}; }
    std::size_t rowCount() const { return lines_.size(); }
    bool has(const std::string& column) const;
    std::vector<double> numbers(const std::string& column) const;

    // Blank cells, and those such as NA or #DIV/0!, give NaN.
    std::vector<double> numbersOrBlanks(const std::string& column) const;

    // Empty where a cell is blank.
    std::vector<std::string_view> words(const std::string& column) const;

    // Prints how many rows have a blank in any of these columns, where, and what follows from it.
    void reportBlanks(const std::vector<std::string>& columns, std::string_view consequence) const;

    // "file, line N", for messages.
    std::string where(std::size_t row) const;

    // Writes plain CSV: this table's columns, then the added ones. A name that is taken gets the
    // suffix. If the added columns are n times as long, each row stands n times.
    void writeWith(const Path& file, const std::vector<NumberColumn>& added,
                   std::string_view suffix = "_predicted") const;

    // The same for some of the rows, in any order and any number of times.
    void writeRowsWith(const Path& file, std::span<const std::size_t> rows,
                       const std::vector<NumberColumn>& added,
                       std::string_view suffix = "_predicted") const;

private:
    using Cells = std::vector<std::string_view>;

    // Gives what a row lacks to be the header: nothing, if it is.
    using HeaderTest = std::function<std::vector<std::string>(const Cells&)>;

    void read(const HeaderTest& lacking);
    std::size_t columnNamed(const std::string& column) const;
    double number(std::size_t row, std::size_t column) const;
    void checkSize(std::size_t rows) const;
    void readRows(std::string_view rest, std::size_t line);
    void noteDecimalMark(std::string_view cell);
    bool isAmbiguous(std::string_view cell) const;
    std::string plainCell(std::string_view cell) const;

    Path file_;
    std::size_t mostRows_;
    std::string text_;
    char separator_ = ',';
    bool isWorkbook_ = false;
    bool hasDecimalComma_ = false;
    bool hasDecimalPoint_ = false;
    std::vector<std::string_view> header_;
    std::vector<std::string_view> cells_;
    std::vector<std::size_t> lines_;
};

void writeTable(const Path& file, const std::vector<NumberColumn>& columns);

} // namespace meltTrack
