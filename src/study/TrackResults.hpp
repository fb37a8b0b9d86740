// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "study/SteadyPool.hpp"

namespace meltTrack
{

// Rows of numbers from a function object's file.
std::vector<std::vector<double>> readHistory(const Path& file);

// Both are for the end of the time that the beam is on.
SteadyPool readPool(const Path& caseFolder, double beamEnd);

// Marks the pool as unsettled if the cooling time is. Without any cooled metal, it is NaN.
void readCoolingTime(const Path& caseFolder, double beamEnd, SteadyPool& pool);

} // namespace meltTrack
