// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/commands/Commands.hpp"
#include "study/CaseTemplate.hpp"

namespace meltTrack
{

// What wallPlan does. The columns of `sweepDict` join the model to the case of one bead.
void runWallPlan(const CommandLine& line, const CaseTemplate& original, const Entries& sweepDict);

} // namespace meltTrack
