// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Material.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace meltTrack
{

// Cells in a row along x. Each weight is a face's conductance over the cell's volume (1/m2), and
// is zero where there is no neighbour.
struct Run
{
    std::size_t first = 0;
    std::size_t length = 0;
    std::array<const double*, 2> xWeights{}; // for each cell: towards -x and +x
    std::array<double, 4> crossWeights{};    // for the whole run: -y, +y, -z, +z
};

// Arrays and weights are read this many elements past a run, and `potential` one layer each way.
constexpr std::size_t kernelOverread = 32;

struct KernelFields
{
    const double* potential;
    double* enthalpy;
    double* nextPotential;
    std::size_t rowStride;
    std::size_t layerStride;
};

// H += step * laplacian(u), then the next u from H, with the widest vectors that this CPU has.
void conduct(std::span<const Run> runs, const KernelFields& fields, const EvenTable& potentialOfH,
             double step);

} // namespace meltTrack
