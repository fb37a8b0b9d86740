// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"
#include "thermal/Snapshot.hpp"

#include <span>

namespace meltTrack
{

// Connected metal above an isotherm. Sizes are for the whole part, in metres, and zero where
// nothing is molten.
struct Pool
{
    double length = 0;
    double width = 0;
    double depth = 0;
    double volume = 0;
    double hottestCell = 0; // K; for the first source's pool, over all metal
    double peak = 0;        // K, between the cell centres
    CellBlock cells;        // the smallest block that holds the pool

    int cellsAcross = 0;          // the fewest along any axis, mirror images included
    bool touchesBoundary = false; // a wall or the floor of the mesh, other than a mirror
};

struct Pools
{
    // The nearest pool, unless another beam is nearer to it. Beams may share one. Without a
    // source, this holds the hottest pool.
    std::vector<Pool> ofSource;

    std::vector<Pool> detached; // the largest first
};

Pools measurePools(const Part& part, double time, const Snapshot& temperature, double isotherm);

enum class Volume
{
    measured,
    skipped
};

// The first source's pool at the solidus. `temperature` holds the cells of `window`, in its order.
Pool measurePool(const Part& part, double time, const CellBlock& window,
                 std::span<const double> temperature, Volume volume = Volume::measured);

} // namespace meltTrack
