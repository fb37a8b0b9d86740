// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

namespace meltTrack
{

struct Sheet
{
    std::string name;
    std::string text; // CSV, with a line for each of the sheet's rows
};

// Whether a name is that of an xlsx file, or of a sheet in one: name.xlsx:sheet.
bool isWorkbook(const Path& file);

// The visible sheets, or the one that is named. Formulas give the values that were saved with
// them, and cells that are merged down a column repeat theirs.
std::vector<Sheet> readWorkbook(const Path& file);

} // namespace meltTrack
