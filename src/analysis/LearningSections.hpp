// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "analysis/Page.hpp"
#include "analysis/Trials.hpp"

namespace meltTrack
{

// Each takes the trial with all inputs and all settings, to compare the others with.

// Returns the inputs, the most needed first.
RowNumbers addAblationSection(Page& page, const Trials& trials, const Trial& forward);

void addLearningSection(Page& page, const Trials& trials, const Trial& forward);

// Predicts each of some inputs from the other inputs and the outputs, then without each output.
// Returns the trials with all outputs.
std::vector<Trial> addInverseSection(Page& page, const Trials& trials, const RowNumbers& inputs);

} // namespace meltTrack
