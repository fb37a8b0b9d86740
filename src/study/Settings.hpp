// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Columns.hpp"
#include "io/Table.hpp"
#include "study/CaseTemplate.hpp"

namespace meltTrack
{

// Whether a column is named as an entry is, such as sources/laser/power.
bool looksLikeEntry(std::string_view column);

// Gives each column's entry as the case spells it. Fails on one that the case does not have.
void checkEntries(std::vector<MappedColumn>& columns, const Entries& section,
                  const CaseTemplate& original);

// Fails if the case cannot give a column's result.
void checkResult(const MappedColumn& column, const CaseTemplate& original);

// The table's columns that are named after entries.
std::vector<MappedColumn> entryColumns(const Table& table, const CaseTemplate& original);

// For each row, the changes that the columns with an entry make; null where one of them is blank.
std::vector<Json> changesOfRows(const Table& table, const std::vector<MappedColumn>& columns,
                                const CaseTemplate& original);

std::vector<std::string> namesOf(const std::vector<MappedColumn>& columns);

} // namespace meltTrack
