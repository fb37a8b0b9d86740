// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Table.hpp"

#include <algorithm>

namespace meltTrack
{

// Gathers a table to write, row by row. Each row has two names, then numbers.
class NamedRows
{
public:
    explicit NamedRows(const std::vector<std::string>& header) : columns_(header.size())
    {
        for (std::size_t i = 0; i < header.size(); ++i)
        {
            columns_[i].name = header[i];
        }
    }

    void add(const std::string& first, const std::string& second,
             const std::vector<double>& numbers)
    {
        addName(columns_[0], first);
        addName(columns_[1], second);
        for (std::size_t i = 0; i < numbers.size(); ++i)
        {
            columns_[i + 2].values.push_back(numbers[i]);
        }
    }

    Output asFile(const Path& file) const
    {
        return {file, [columns = columns_](const Path& target) { writeTable(target, columns); }};
    }

private:
    static void addName(NumberColumn& column, const std::string& name)
    {
        column.values.push_back(static_cast<double>(column.words.size()));
        column.words.push_back(name);
    }

    std::vector<NumberColumn> columns_;
};

} // namespace meltTrack
