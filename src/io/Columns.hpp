// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"

namespace meltTrack
{

// Joins a column of a user's table, in its own units, to a case in SI units.
struct MappedColumn
{
    double toCase(double value) const { return value * scale + offset; }
    double toUser(double value) const { return (value - offset) / scale; }

    std::string name;
    std::string entry{};  // that the column sets
    std::string result{}; // or that it holds
    double scale = 1;
    double offset = 0;
};

// A `columns` dictionary. Each column may have `otherKeys` too. It has an entry or one of the
// results, unless it has the first of those keys.
std::vector<MappedColumn> readColumns(const Entries& columns,
                                      const std::vector<std::string_view>& results,
                                      const std::vector<std::string_view>& otherKeys = {});

} // namespace meltTrack
