// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Points.hpp"
#include "thermal/CellSampler.hpp"

namespace meltTrack
{

// A stencil's points: a cell, its six neighbours, and the cell one time step later.
constexpr int stencilPoints = 8;
constexpr int laterPoint = 7;

// The coefficients of a stencil's energy balance, which is zero for the solver's own solution:
//     sum(potentialWeight u) + sum(enthalpyWeight H) + surface loss(T) + constant
// with u and H as rises above their initial values, and u in units of Scales::potential.
enum StencilColumn
{
    firstPotentialWeight,
    enthalpyWeightNow = firstPotentialWeight + stencilPoints,
    enthalpyWeightLater,
    convectionColumn,
    radiationColumn,
    gainColumn,
    depthPerAreaColumn,
    constantColumn,
    stencilColumns
};

// Draws energy balances of the mesh's own cells, at random times and settings of a window.
class StencilSampler
{
public:
    StencilSampler(const ProcessWindow& window, const Domain& domain, std::uint64_t seed);

    // Appends a stencil's points and its row of coefficients.
    void draw(Points& points, std::vector<float>& coefficients);
    void add(const Cell& cell, double time, Points& points, std::vector<float>& coefficients) const;

    double uniform() { return cells_.uniform(); }
    double timeStep() const { return timeStep_; }

private:
    const ProcessWindow* window_;
    Scales scales_;
    Setting setting_;
    Part part_;
    CellSampler cells_;
    std::vector<double> values_;
    double lastTime_;
    double timeStep_;
    double initialEnthalpy_;
};

} // namespace meltTrack
