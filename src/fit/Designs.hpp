// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <vector>

namespace meltTrack
{

// Runs by factors. Each factor is a share of its range: 0 and 1 are its ends.
using Design = std::vector<std::vector<double>>;

Design latinHypercube(std::size_t factors, int runs, std::uint64_t seed);

// Each pair of factors at its four corners, with the others in the middle; then the centre.
Design boxBehnken(std::size_t factors, int centrePoints);

// All corners; each factor alone at `axial` times its half range; then the centre.
Design centralComposite(std::size_t factors, double axial, int centrePoints);

// Every combination of the factors' levels, the last factor fastest.
Design fullGrid(const Design& levels);

} // namespace meltTrack
