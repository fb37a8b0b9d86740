// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "analysis/NamedRows.hpp"
#include "analysis/Page.hpp"
#include "statistics/Surface.hpp"

namespace meltTrack
{

// One output's surface, with the rows that it was fitted to.
struct FittedOutput
{
    std::string name;
    Runs runs;
    std::vector<double> measured;
    Surface surface;
};

void addSurfaceSection(Page& page, const FittedOutput& fitted);

// A few lines for the terminal.
std::string surfaceSummary(const FittedOutput& fitted);

NamedRows coefficientRows(const std::vector<FittedOutput>& outputs);
NamedRows anovaRows(const std::vector<FittedOutput>& outputs);

} // namespace meltTrack
