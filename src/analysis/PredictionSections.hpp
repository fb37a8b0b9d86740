// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "analysis/Energy.hpp"
#include "analysis/Page.hpp"
#include "analysis/Trials.hpp"

namespace meltTrack
{

// Scores and parity plots.
void addAccuracySection(Page& page, const Trial& forward);

// Sizes, and the accuracy of each trial's outputs, against the linear energy density.
void addEnergySection(Page& page, const Dataset& data, const Energy& energy,
                      const std::vector<Trial>& trials);

// Each output over two inputs, by a model of all rows.
void addMapSection(Page& page, const Trials& trials, std::size_t across, std::size_t up);

} // namespace meltTrack
