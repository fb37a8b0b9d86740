// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Columns.hpp"
#include "io/Table.hpp"

namespace meltTrack
{

constexpr std::size_t mostSweepRows = 100'000;

// sweepDict's `columns`, if it has them. It fails on any unknown key of the dictionary.
std::vector<MappedColumn> readSweepColumns(const Entries& sweepDict);

// The runs of sweepDict's design: a column for each factor, in the user's units.
std::vector<NumberColumn> designedRuns(const Entries& sweepDict);

// The same for the shop floor: with replicates, in random order, and with empty results.
std::vector<NumberColumn> runSheet(const Entries& sweepDict);

} // namespace meltTrack
