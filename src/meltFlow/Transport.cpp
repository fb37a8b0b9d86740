// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Transport.hpp"

#include "meltFlow/Plic.hpp"
#include "meltFlow/Upwind.hpp"

#include <cmath>

namespace meltTrack
{

Transport::Transport(FlowState& state) : state_(&state), numberAt_(state.cubes().field(0)) {}

Transport::Touched& Transport::touch(int cell)
{
    if (numberAt_[cell] == 0)
    {
        const double enthalpy = state_->enthalpy[cell];
        touched_.push_back(
            {cell, state_->fill[cell] * enthalpy, state_->isWet(cell) ? 1.0 : 0.0, enthalpy});
        numberAt_[cell] = static_cast<int>(touched_.size());
    }
    return touched_[numberAt_[cell] - 1];
}

Transport::Flux Transport::fluxThrough(int face, int axis, double courant) const
{
    const FlowState& state = *state_;
    const int side = 2 * axis + (courant > 0 ? 1 : 0);
    const int downstream = state.cubes().beside(0, side);
    const int donor = courant > 0 ? face - downstream : face;
    if (!state.hasMetal(donor))
    {
        return {face, 0, 0};
    }
    const double fill = state.fill[donor];
    const double swept = std::abs(courant);
    double metal = swept * std::min(fill, 1.0);
    if (fill < 0.999)
    {
        const Facet facet = Facet::holding(fill, surfaceNormal(state.cubes(), state.fill, donor));
        metal = std::min(facet.fillNear(side, swept), fill);
    }
    const bool isInBulk = state.isWet(donor) && state.isWet(donor + downstream) &&
                          state.isWet(donor - downstream) &&
                          state.cubes().isInside(donor - downstream);
    const double enthalpy =
        isInBulk ? upwindValue(&state.enthalpy[donor], downstream, swept) : state.enthalpy[donor];
    metal = std::copysign(metal, courant);
    return {face, metal, metal * enthalpy};
}

void Transport::sweep(const std::vector<int>& faces, int axis, double step)
{
    FlowState& state = *state_;
    const double perSpeed = step / state.cubes().width();
    const int stride = state.cubes().stride(axis);
    const std::vector<double>& velocity = state.velocity[axis];
    fluxes_.clear();
    for (const int face : faces)
    {
        if (const Flux flux = fluxThrough(face, axis, velocity[face] * perSpeed); flux.metal != 0)
        {
            fluxes_.push_back(flux);
        }
    }
    for (const auto& [face, metal, heat] : fluxes_)
    {
        touch(face).heat += heat;
        touch(face - stride).heat -= heat;
        state.fill[face] += metal;
        state.fill[face - stride] -= metal;
    }
    for (Touched& touched : touched_)
    {
        const int cell = touched.cell;
        const double lent =
            touched.swelling * (velocity[cell + stride] - velocity[cell]) * perSpeed;
        touched.lent += lent;
        touched.heat += lent * touched.startEnthalpy;
        state.fill[cell] += lent;
        if (state.hasMetal(cell))
        {
            state.enthalpy[cell] = touched.heat / state.fill[cell];
        }
    }
}

void Transport::settle(const Touched& touched)
{
    FlowState& state = *state_;
    const int cell = touched.cell;
    const double heat = touched.heat - touched.lent * touched.startEnthalpy;
    state.fill[cell] -= touched.lent;
    numberAt_[cell] = 0;
    if (state.hasMetal(cell) && state.cubes().isInside(cell))
    {
        state.enthalpy[cell] = heat / state.fill[cell];
        return;
    }
    const double fill = std::exchange(state.fill[cell], 0);
    state.totals.spatter += fill * state.cubes().volume();
    state.totals.lost += (heat - fill * state.ambientEnthalpy) * state.cubes().volume();
    state.enthalpy[cell] = state.ambientEnthalpy;
}

// Liquid that is too thin to wet a cell has no velocity of its own. Surface tension would draw it
// back to the nearest body, and without one it is a drop that flies off.
void Transport::gatherWisp(int cell)
{
    FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    if (state.isWet(cell) || !state.isMolten(cell) || Skin::hostOf(state, cell) >= 0)
    {
        return;
    }
    int target = -1;
    neighbourhood.forEach(
        [&](const Cell& step)
        {
            const int other = cell + cubes.offset(step);
            if (cubes.isInside(other) && (target < 0 || state.fill[other] > state.fill[target]) &&
                Skin::hostOf(state, other) >= 0)
            {
                target = other;
            }
        });
    if (target < 0)
    {
        state.totals.spatter += state.remove(cell, state.fill[cell]);
    }
    else
    {
        const double moved = std::exchange(state.fill[cell], 0);
        state.fill[target] += moved;
        state.enthalpy[target] +=
            (state.enthalpy[cell] - state.enthalpy[target]) * moved / state.fill[target];
    }
    state.enthalpy[cell] = state.ambientEnthalpy;
}

void Transport::advance(const MovingFaces& faces, const CellBlock& block, double step)
{
    FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    touched_.clear();
    for (int axis = 0; axis < 3; ++axis)
    {
        for (const int face : faces[axis])
        {
            for (const int cell : {face, face - cubes.stride(axis)})
            {
                if (state.hasMetal(cell))
                {
                    touch(cell);
                }
            }
        }
    }

    // A fixed order of the axes would skew the surface.
    const auto first = static_cast<int>(std::fmod(state.totals.steps, 3));
    for (int i = 0; i < 3; ++i)
    {
        cubes.reflect(state.fill, block, 1);
        sweep(faces[(first + i) % 3], (first + i) % 3, step);
    }
    for (const Touched& touched : touched_)
    {
        settle(touched);
    }
    for (const Touched& touched : touched_)
    {
        gatherWisp(touched.cell);
    }
    cubes.reflect(state.fill, block, Cubes::ghostLayers);
}

} // namespace meltTrack
