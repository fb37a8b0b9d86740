// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace meltTrack
{

Record Record::section(const std::string& key) const
{
    return Record((*node_)[key] = Json::object());
}

void Record::set(const std::string& key, double value) const
{
    (*node_)[key] = value;
}

void Record::set(const std::string& key, std::string_view word) const
{
    (*node_)[key] = word;
}

void Record::set(const std::string& key, const std::vector<double>& values) const
{
    (*node_)[key] = values;
}

void Record::set(const std::string& key, const std::vector<std::string>& words) const
{
    (*node_)[key] = words;
}

void Record::set(const std::string& key, const Matrix& rows) const
{
    (*node_)[key] = rows;
}

Matrix storedRows(const Entries& stored, const std::string& key, std::size_t columns,
                  bool mayHaveBlanks)
{
    const auto isCell = [&](const Json& cell)
    { return cell.is_number() || (mayHaveBlanks && cell.is_null()); };
    const auto isRow = [&](const Json& row)
    { return row.is_array() && row.size() == columns && std::ranges::all_of(row, isCell); };
    const auto list = stored.json().find(key);
    if (list == stored.json().end() || !list->is_array() || list->empty() ||
        !std::ranges::all_of(*list, isRow))
    {
        stored.reject(key, fmt::format("is damaged: it must hold rows of {} numbers", columns));
    }
    Matrix rows(list->size(), std::vector<double>(columns));
    for (std::size_t row = 0; row < rows.size(); ++row)
    {
        std::ranges::transform((*list)[row], rows[row].begin(), [](const Json& cell)
                               { return cell.is_null() ? NAN : cell.get<double>(); });
    }
    return rows;
}

} // namespace meltTrack
