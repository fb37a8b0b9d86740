// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"
#include "io/Table.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace meltTrack
{

namespace
{

void appendNumbers(std::string& line, const std::vector<NumberColumn>& columns, std::size_t row)
{
    for (const NumberColumn& column : columns)
    {
        const double value = column.values[row];
        if (!std::isnan(value) && column.words.empty())
        {
            fmt::format_to(std::back_inserter(line), "{:.8g}", value);
        }
        else if (!std::isnan(value))
        {
            line += csvText(column.words[static_cast<std::size_t>(value)]);
        }
        line += ',';
    }
    line.back() = '\n';
}

} // namespace

void Table::writeWith(const Path& file, const std::vector<NumberColumn>& added,
                      std::string_view suffix) const
{
    std::vector<std::size_t> rows(added.empty() ? rowCount() : added.front().values.size());
    const std::size_t repeats = rows.size() / rowCount();
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        rows[i] = i / repeats;
    }
    writeRowsWith(file, rows, added, suffix);
}

void Table::writeRowsWith(const Path& file, std::span<const std::size_t> rows,
                          const std::vector<NumberColumn>& added, std::string_view suffix) const
{
    AtomicFile output(file);
    std::vector<std::string> written;
    std::ranges::transform(header_, std::back_inserter(written), csvText);
    for (const NumberColumn& column : added)
    {
        std::string name = column.name;
        while (std::ranges::find(written, csvText(name)) != written.end())
        {
            name += suffix;
        }
        written.push_back(csvText(name));
    }
    output.write(fmt::format("{}\n", fmt::join(written, ",")));
    std::string line;
    std::size_t ownLength = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        if (i == 0 || rows[i] != rows[i - 1])
        {
            line.clear();
            for (std::size_t column = 0; column < header_.size(); ++column)
            {
                line += plainCell(cells_[rows[i] * header_.size() + column]);
                line += ',';
            }
            ownLength = line.size();
        }
        line.resize(ownLength);
        appendNumbers(line, added, i);
        output.write(line);
    }
    output.commit();
}

void writeTable(const Path& file, const std::vector<NumberColumn>& columns)
{
    std::string text;
    for (const NumberColumn& column : columns)
    {
        text += csvText(column.name) + ',';
    }
    text.back() = '\n';
    for (std::size_t row = 0; row < columns.front().values.size(); ++row)
    {
        appendNumbers(text, columns, row);
    }
    writeText(file, text);
}

} // namespace meltTrack
