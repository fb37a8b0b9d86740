// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <span>

namespace meltTrack
{

// The maximal information coefficient of Reshef et al. (Science 334, 2011), by their approximation
// and with their settings: grids of at most n^0.6 cells, and 15 clumps for each column.
double maximalInformation(std::span<const double> x, std::span<const double> y);

} // namespace meltTrack
