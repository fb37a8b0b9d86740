// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Momentum.hpp"

namespace meltTrack
{

// Moves metal and its heat with the velocity, and conserves both to round-off. The surface stays
// sharp: it is cut geometrically, one axis at a time (Weymouth and Yue, J. Comput. Phys. 229
// (2010) 2853).
class Transport
{
public:
    // It refers to the state.
    explicit Transport(FlowState& state);

    // The faces must lie within the block, or on its top.
    void advance(const MovingFaces& faces, const CellBlock& block, double step);

private:
    struct Touched
    {
        int cell;
        double heat;     // fill times enthalpy
        double swelling; // 1 if it began wet, else 0
        double startEnthalpy;
        double lent = 0; // the fill that keeps a cell full between sweeps
    };

    struct Flux
    {
        int face;
        double metal;
        double heat;
    };

    Touched& touch(int cell);
    Flux fluxThrough(int face, int axis, double courant) const;
    void sweep(const std::vector<int>& faces, int axis, double step);
    void settle(const Touched& touched);
    void gatherWisp(int cell);

    FlowState* state_;
    std::vector<int> numberAt_; // counted from 1
    std::vector<Touched> touched_;
    std::vector<Flux> fluxes_;
};

} // namespace meltTrack
