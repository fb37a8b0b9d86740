// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace meltTrack
{

namespace
{

bool isBlank(char letter)
{
    return letter == ' ' || letter == '\t';
}

bool endsLine(char letter)
{
    return letter == '\n' || letter == '\r';
}

} // namespace

void CsvRows::skipBlanks()
{
    while (!rest_.empty() && isBlank(rest_[0]) && (rest_[0] != separator_ || separator_ == ' '))
    {
        rest_.remove_prefix(1);
    }
}

std::size_t CsvRows::closingQuote()
{
    std::size_t quote = rest_.find('"', 1);
    while (quote != std::string_view::npos && rest_.substr(quote).starts_with("\"\""))
    {
        quote = rest_.find('"', quote + 2);
    }
    quoteIsOpen_ = quoteIsOpen_ || quote == std::string_view::npos;
    return quote == std::string_view::npos ? 0 : quote;
}

std::string_view CsvRows::takeCell()
{
    skipBlanks();
    const std::size_t quote = rest_.starts_with('"') ? closingQuote() : 0;
    nextLine_ += std::ranges::count(rest_.substr(0, quote), '\n');
    std::size_t end = quote;
    while (end < rest_.size() && rest_[end] != separator_ && !endsLine(rest_[end]) &&
           (separator_ != ' ' || !isBlank(rest_[end])))
    {
        ++end;
    }
    std::string_view cell = rest_.substr(0, end);
    rest_.remove_prefix(end);
    while (!cell.empty() && isBlank(cell.back()))
    {
        cell.remove_suffix(1);
    }
    return quote > 0 && quote + 1 == cell.size() ? cell.substr(1, quote - 1) : cell;
}

bool CsvRows::next(std::vector<std::string_view>& cells)
{
    if (rest_.empty())
    {
        return false;
    }
    line_ = nextLine_++;
    quoteIsOpen_ = false;
    cells.assign(1, takeCell());
    while (!rest_.empty() && !endsLine(rest_[0]))
    {
        rest_.remove_prefix(1);
        cells.push_back(takeCell());
    }
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    return true;
}

std::string unwrapRows(std::string text)
{
    if (text.find("\"\"") == std::string::npos)
    {
        return text;
    }
    std::string unwrapped;
    CsvRows rows(text, ',');
    std::vector<std::string_view> cells;
    for (std::string_view rest = text; rows.next(cells); rest = rows.rest())
    {
        // A cell starts after the row's first letter only if it has lost its outer quotes.
        if (cells.size() == 1 && rest.starts_with('"') && cells[0].data() != rest.data() &&
            cells[0].find("\"\"") != std::string_view::npos)
        {
            unwrapped += boost::replace_all_copy(std::string(cells[0]), "\"\"", "\"");
            unwrapped += '\n';
        }
        else
        {
            unwrapped += rest.substr(0, rest.size() - rows.rest().size());
        }
    }
    return unwrapped;
}

std::optional<double> parseNumber(std::string_view text)
{
    std::string withPoint;
    if (text.find(',') != std::string_view::npos)
    {
        withPoint = text;
        std::ranges::replace(withPoint, ',', '.');
        text = withPoint;
    }
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, fault] = std::from_chars(std::to_address(text.begin()), last, value);
    const bool isWhole = fault == std::errc() && end == last && std::isfinite(value);
    return isWhole ? std::optional(value) : std::nullopt;
}

void splitAtBestSeparator(std::string_view line, std::ptrdiff_t usualCount,
                          std::vector<std::string_view>& best, std::vector<std::string_view>& trial)
{
    best.clear();
    std::ptrdiff_t mostNumbers = -1;
    for (const char separator : {' ', ';', ','})
    {
        if (!CsvRows(line, separator).next(trial))
        {
            return;
        }
        while (!trial.empty() && trial.back().empty())
        {
            trial.pop_back();
        }
        if (const std::ptrdiff_t numbers = std::ranges::count_if(
                trial, [](std::string_view cell) { return parseNumber(cell).has_value(); });
            numbers > mostNumbers || trial.empty())
        {
            mostNumbers = numbers;
            best.swap(trial);
        }
        if (mostNumbers == usualCount && !line.ends_with(',') &&
            line.find(", ") == std::string_view::npos)
        {
            return;
        }
    }
}

bool looksGrouped(std::string_view cell)
{
    cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
    const std::size_t mark = cell.find_first_not_of("0123456789");
    return mark >= 1 && mark <= 3 && cell[0] != '0' && cell.size() == mark + 4 &&
           (cell[mark] == ',' || cell[mark] == '.') &&
           cell.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

std::string csvText(std::string_view cell)
{
    std::string text(cell);
    if (text.find_first_of("=+-@\t\r") == 0)
    {
        text.insert(0, "'");
    }
    if (text.find_first_of(",\"\r\n") == std::string::npos)
    {
        return text;
    }
    boost::replace_all(text, "\"\"", "\"");
    boost::replace_all(text, "\"", "\"\"");
    return '"' + text + '"';
}

} // namespace meltTrack
