// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Points.hpp"
#include "pinnFoam/core/StencilLayout.hpp"
#include "thermal/CellSampler.hpp"

namespace meltTrack
{

enum class Sampling
{
    regions, // densest where the field is steepest
    uniform
};

// The points of one round of training.
struct Draws
{
    Sampling sampling;
    int count;
    std::uint64_t seed;
    int round;
};

// Draws energy balances of volumes shaped as the mesh's cells, at random times and settings of a
// window.
class StencilSampler
{
public:
    // Parameters that are not quick keep the `values` given. `material` goes into materialColumn,
    // and `largestLoad` is that of the domain.
    struct Batch
    {
        Values values;
        int material;
        double largestLoad;
        Sampling sampling;
        std::uint64_t seed;
    };

    StencilSampler(const ProcessWindow& window, const NetworkScales& scales, const Domain& domain,
                   const Batch& batch);

    // Appends a stencil's points and its row of terms.
    void draw(Points& points, std::vector<float>& terms);

private:
    // A control volume that matches a cell at one time.
    struct Volume
    {
        Cell cell;
        double time;
        double duration;    // of the balance
        double speed;       // along the track
        double heatingTime; // when the beam's heat is taken
        bool isNearFront;
    };

    Volume volumeAt(const Cell& cell, double time) const;
    std::optional<int> openSide(const Volume& volume, const CellBalance& terms) const;
    void add(const Volume& volume, Points& points, std::vector<float>& rows) const;

    const ProcessWindow* window_;
    NetworkScales scales_;
    Batch batch_;
    Setting setting_;
    Part part_;
    CellSampler cells_;
    double lastTime_;
    bool cools_;
};

// A network is least accurate at the rim of what it saw, so the rim gets more than its share.
double valueWithRim(const Parameter& parameter, double uniform);

// The H that a stencil's enthalpy weights apply to is counted from its value at the window's own
// initial temperature.
inline double zeroEnthalpy(const Material& material, const ProcessWindow& window)
{
    return material.enthalpyAt(window.initialTemperature());
}

} // namespace meltTrack
