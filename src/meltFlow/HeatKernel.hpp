// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace meltTrack
{

// Adds rate * laplacian(u) to the enthalpy of a row of cells, through the metal that they share
// with their neighbours, and raises their peaks. It uses the widest vectors that this CPU has.
struct HeatRow
{
    double* enthalpy;
    double* peak;
    const double* potential;
    const double* fill;
    int length;
    int rowStride;
    int layerStride;
};
void conductRow(const HeatRow& row, double rate);

} // namespace meltTrack
