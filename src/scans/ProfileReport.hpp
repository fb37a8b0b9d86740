// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/BeadSearch.hpp"

namespace meltTrack
{

// Writes the table of shapes, and beside it their plot, the section and the solver's entry.
// `unit` is the scan's, such as mm; if it is empty, the bead's width suggests one.
void reportScan(const Path& scan, const ScanOptions& options, const std::string& unit,
                const Path& output);

// Repeats a table that names a scan in each row, and adds its best shape. Rows whose scans fail
// stay blank, and are named in an error once the table is written.
void reportScans(const Path& table, const std::string& scanColumn, const ScanOptions& options,
                 const Path& output);

} // namespace meltTrack
