// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Columns.hpp"

namespace meltTrack
{

std::vector<MappedColumn> readColumns(const Entries& columns,
                                      const std::vector<std::string_view>& results,
                                      const std::vector<std::string_view>& otherKeys)
{
    std::vector<std::string_view> keys{"entry", "result", "scale", "offset"};
    keys.insert(keys.end(), otherKeys.begin(), otherKeys.end());
    std::vector<MappedColumn> mapped;
    for (const std::string& name : columns.keys())
    {
        const Entries given = columns.section(name);
        given.allowOnly(keys);
        const bool isOther = !otherKeys.empty() && given.has(std::string(otherKeys.front()));
        if (given.has("entry") ? given.has("result") : !given.has("result") && !isOther)
        {
            columns.reject(name, "needs either an entry or a result");
        }
        const MappedColumn column{
            name, given.has("entry") ? given.word("entry") : "",
            std::string(given.has("result") ? results[given.choice("result", results)] : ""),
            given.numberOr("scale", 1), given.numberOr("offset", 0)};
        if (column.scale == 0)
        {
            given.reject("scale", "must not be zero");
        }
        for (const MappedColumn& earlier : mapped)
        {
            if (!column.entry.empty() && earlier.entry == column.entry)
            {
                given.reject("entry", "is also that of " + earlier.name);
            }
        }
        mapped.push_back(column);
    }
    return mapped;
}

} // namespace meltTrack
