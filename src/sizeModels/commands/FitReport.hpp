// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/CrossValidation.hpp"

namespace meltTrack
{

// The rows, and for each output what was fitted and what a search tried.
void printFit(const SizeModel& model, const Dataset& data, const Dataset* simulated);

// The scores of rows that their models did not see.
void printScores(const std::string& heading, const Dataset& data, const Forecast& unseen);

void printChances(std::string_view label, const ChanceScore& score);

// Parity plots of the unseen rows, if there are any, and the networks' fitness curves.
std::vector<Plot> fitPlots(const SizeModel& model, const Dataset& data, const Forecast& unseen);

} // namespace meltTrack
