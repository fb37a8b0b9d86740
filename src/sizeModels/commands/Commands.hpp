// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/CommandLine.hpp"
#include "sizeModels/inverse/Search.hpp"

// What sizeFit, sizePredict and sizeInvert do.
namespace meltTrack
{

void runSizeFit(const CommandLine& line);
void runSizePredict(const CommandLine& line);
void runSizeInvert(const CommandLine& line);

// sizeInvert with -layer and -hatch, given the map of the model's columns.
void runWindow(const CommandLine& line, const Entries& columns);

// Also with the options that an inverse search and the window share, -bounds and -fix.
Bounds boundsOption(const CommandLine& line, const SizeModel& model);
std::vector<double> fixedInputs(const CommandLine& line, const SizeModel& model);

// NAME_predicted, NAME_lower and NAME_upper for each output, then what else the model foresees.
std::vector<NumberColumn> forecastColumns(const SizeModel& model, const Forecast& forecast);

// Says which outputs rest on simulation alone.
void noteSimulatedOutputs(const SizeModel& model);

} // namespace meltTrack
