// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include <span>

namespace meltTrack
{

// Sizes are for the whole part, in metres, and zero where nothing is molten.
struct Pool
{
    double length = 0;
    double width = 0;
    double depth = 0;
    double volume = 0;
    double hottestCell = 0; // K, over all metal
    double peak = 0;        // K, between the cell centres
    CellBlock cells;        // the smallest block that holds the pool
};

// Measures the connected metal above the solidus, or another isotherm, that lies nearest to the
// first source. `temperature` holds the cells of `window`, in its order.
Pool measurePool(const Part& part, double time, const CellBlock& window,
                 std::span<const double> temperature,
                 std::optional<double> isotherm = std::nullopt);

} // namespace meltTrack
