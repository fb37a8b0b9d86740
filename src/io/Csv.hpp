// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

// Splits text into rows of cells as in RFC 4180. Cells are views, trimmed and without their outer
// quotes. With a space as the separator, any run of blanks parts two cells.
class CsvRows
{
public:
    CsvRows(std::string_view text, char separator, std::size_t firstLine = 1)
        : rest_(text), separator_(separator), nextLine_(firstLine)
    {
    }

    // False at the end of the text.
    bool next(std::vector<std::string_view>& cells);

    std::size_t line() const { return line_; }
    std::size_t nextLine() const { return nextLine_; }
    std::string_view rest() const { return rest_; }
    bool quoteIsOpen() const { return quoteIsOpen_; }

private:
    std::string_view takeCell();
    std::size_t closingQuote();
    void skipBlanks();

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 0;
    std::size_t nextLine_;
    bool quoteIsOpen_ = false;
};

// A spreadsheet that opened a file into one column saves each row with a quote in it as one quoted
// cell. This undoes that.
std::string unwrapRows(std::string text);

// A finite number with a decimal point or comma, or nothing.
std::optional<double> parseNumber(std::string_view text);

// Splits a row of numbers at whichever of blanks, semicolons and commas gives the most of them, so
// that commas can also be decimal. `trial` is only room to work in.
void splitAtBestSeparator(std::string_view line, std::ptrdiff_t usualCount,
                          std::vector<std::string_view>& best,
                          std::vector<std::string_view>& trial);

// 1,500 and 1.500 may be either one and a half or fifteen hundred.
bool looksGrouped(std::string_view cell);

// A cell of CsvRows for writing: quoted where needed, and never a formula to a spreadsheet.
std::string csvText(std::string_view cell);

} // namespace meltTrack
