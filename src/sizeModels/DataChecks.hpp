// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Dataset.hpp"

namespace meltTrack
{

// Fails unless each output has enough distinct settings with a size.
void checkRowCounts(const Dataset& measured, const Dataset& simulated);

// Fails on that too, on a column that never changes, and on tables in different units. This is
// for whole tables: a fold may well have a constant column.
void checkData(const Dataset& data, const Dataset* simulated = nullptr);

} // namespace meltTrack
