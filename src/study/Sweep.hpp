// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/CaseTemplate.hpp"

namespace meltTrack
{

struct SweepFiles
{
    Path rows;   // if empty, the dictionary's file or design
    Path output; // if empty, sweep.csv in the case
};

// Runs the template for each row in <case>/sweep, and writes one table of the pools. It checks all
// rows first. If cases fail, it fails after writing the others.
void runSweep(const CaseTemplate& original, const Entries& sweepDict, SweepFiles files);

} // namespace meltTrack
