// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowSetup.hpp"

namespace meltTrack
{

// Sums since time 0, for the mesh without its mirror images.
struct FlowTotals
{
    // Calls visit(name, member).
    template <class Totals, class Visit>
    static void forEach(Totals& totals, const Visit& visit)
    {
        visit("steps", totals.steps);
        visit("beam", totals.beam);
        visit("absorbed", totals.absorbed);
        visit("escaped", totals.escaped);
        visit("lost", totals.lost);
        visit("evaporated", totals.evaporated);
        visit("spatter", totals.spatter);
        visit("initialHeat", totals.initialHeat);
        visit("initialMetal", totals.initialMetal);
    }

    double steps = 0;
    double beam = 0; // J
    double absorbed = 0;
    double escaped = 0;
    double lost = 0;       // the heat in vapour and spatter included
    double evaporated = 0; // m3
    double spatter = 0;
    double initialHeat = 0;
    double initialMetal = 0;
};

// All that a step of the flow solver hands to the next. The gas has no fields: it is a pressure on
// the metal's surface.
struct FlowState
{
    // Below this fill a cell counts as empty.
    static constexpr double trace = 1e-6;

    // Without metal. It refers to the setup.
    explicit FlowState(const FlowSetup& setup);

    const Cubes& cubes() const { return setup->cubes; }

    // A wet cell has its centre in metal, solid or not.
    bool isWet(int cell) const { return fill[cell] >= 0.5; }
    bool hasMetal(int cell) const { return fill[cell] > trace; }
    bool isMolten(int cell) const { return enthalpy[cell] > solidusEnthalpy && hasMetal(cell); }
    bool isFrozen(int cell) const { return enthalpy[cell] <= solidusEnthalpy && hasMetal(cell); }
    double temperature(int cell) const { return setup->material().temperature(enthalpy[cell]); }

    // Takes some of a cell's metal out of the mesh. Returns its volume.
    double remove(int cell, double share);

    // Above the surroundings' temperature, in J, and in m3.
    double heatContent() const;
    double metalVolume() const;

    const FlowSetup* setup;
    double solidusEnthalpy;
    double ambientEnthalpy;

    double time = 0;
    FlowTotals totals;
    std::vector<double> fill;
    std::vector<double> enthalpy;                // of a cubic metre of a cell's metal
    std::vector<double> peak;                    // the highest enthalpy at a place
    std::array<std::vector<double>, 3> velocity; // on the lower face of each cell
    std::vector<double> pressure;                // above the surroundings'
    std::vector<double> gas;                     // in cell volumes at that pressure
};

// Whether the plate has melted so near a wall or the floor that they have shaped the pool.
bool isWallTooNear(const FlowState& state);

// The cells that hold metal above the solidus, in the grid's order.
struct Melt
{
    void find(const FlowState& state);

    std::vector<int> cells;
    CellBlock surroundings; // all that the flow can touch or look at in one step
};

} // namespace meltTrack
