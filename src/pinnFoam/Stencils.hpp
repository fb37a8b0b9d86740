// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Points.hpp"
#include "thermal/CellSampler.hpp"

namespace meltTrack
{

// A stencil's points: a control volume, its six neighbours, and the volume a moment later.
constexpr int stencilPoints = 8;
constexpr int laterPoint = 7;

// The coefficients of a stencil's energy balance, which is zero for the true field:
//     sum(potentialWeight u) + sum(enthalpyWeight H) + surface loss(T) + constant
// with u and H as rises above their initial values, and u in units of Scales::potential.
enum StencilColumn
{
    firstPotentialWeight,
    firstEnthalpyWeight = firstPotentialWeight + stencilPoints,
    convectionColumn = firstEnthalpyWeight + stencilPoints,
    radiationColumn,
    gainColumn,
    depthPerAreaColumn,
    constantColumn,
    stencilColumns
};

// Draws energy balances of volumes shaped as the mesh's cells, at random times and settings of a
// window.
class StencilSampler
{
public:
    StencilSampler(const ProcessWindow& window, const Domain& domain, std::uint64_t seed);

    // Appends a stencil's points and its row of coefficients.
    void draw(Points& points, std::vector<float>& coefficients);
    double uniform() { return cells_.uniform(); }

private:
    // A control volume that matches a cell at one time.
    struct Volume
    {
        Cell cell;
        double time;
        double duration; // of the balance
        double speed;    // along the track
        bool isNearFront;
    };

    Volume volumeAt(const Cell& cell, double time) const;
    void add(const Volume& volume, Points& points, std::vector<float>& coefficients) const;

    const ProcessWindow* window_;
    Scales scales_;
    Setting setting_;
    Part part_;
    CellSampler cells_;
    std::vector<double> values_;
    double lastTime_;
    double solverStep_;
    double initialEnthalpy_;
};

} // namespace meltTrack
