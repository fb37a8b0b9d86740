// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Curve.hpp"
#include "meltFlow/Cubes.hpp"
#include "meltFlow/Optics.hpp"
#include "thermal/Part.hpp"

namespace meltTrack
{

class Entries;

// An alloy as a fluid. Its density is constant, but for buoyancy.
struct Liquid
{
    static Liquid read(const Entries& entries, const Material& material);

    double tensionAt(double temperature) const
    {
        // A straight line would reach zero well below the critical point.
        return std::max(tension + tensionSlope * std::max(temperature - liquidus, 0.0),
                        0.1 * tension);
    }

    double liquidus = 0;
    double density = 0;
    double viscosity = 0;
    double tension = 0; // at the liquidus
    double tensionSlope = 0;
    double expansion = 0;
};

// What stays the same throughout a run of the flow solver. It refers to the part.
struct FlowSetup
{
    // From meltTrackProperties. Fails unless the process and the mesh suit the flow solver.
    FlowSetup(const Part& part, const Entries& properties);

    const Process& process() const { return part->process(); }
    const Material& material() const { return part->material(); }

    const Part* part;
    Cubes cubes;
    Liquid liquid;
    std::vector<Optics> optics; // by source

    // The section `flow`; see docs/flow.md.
    bool moves = true;
    int mostBounces = 20;
    double dendriteSpacing = 10e-6;
    double gravity = 9.81;
    double courant = 0.35;
    std::array<double, 2> steadyStretch{0.4, 0.85};
};

} // namespace meltTrack
