// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Material.hpp"
#include "thermal/Tiles.hpp"

#include <memory>

namespace meltTrack
{

// Each weight is a face's conductance over its cell's volume (1/m2), and is zero where no heat
// crosses. In most tiles it depends only on the cell's place along the face's axis.
struct TileWeights
{
    using PerCell = std::array<std::array<double, tileSize>, sideCount>;

    double of(int side, int cell) const
    {
        return perCell ? (*perCell)[side][cell]
                       : alongAxis[side][tileCells.cell(cell)[axisOf(side)]];
    }

    std::array<std::array<double, rowLength>, sideCount> alongAxis{};
    std::unique_ptr<PerCell> perCell; // takes over where it is set
    int rows = 0;                     // there is no metal beyond these
    int layers = 0;
};

// The functions below use the widest vectors that this CPU has.

// H += step * laplacian(u) in one tile. `beside` points to u of the tile on each side.
void conductTile(const TileWeights& weights, const double* potential,
                 const std::array<const double*, sideCount>& beside, double* enthalpy, double step);

struct Conversion
{
    double highestEnthalpy;
    double largestChange; // of u
};

// u from H for whole rows of one material, and a tile at most.
Conversion convertRows(const EvenTable& potentialOfH, const double* enthalpy, double* potential,
                       int count);

} // namespace meltTrack
