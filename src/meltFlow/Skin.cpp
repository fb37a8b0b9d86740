// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Skin.hpp"

#include "meltFlow/Plic.hpp"

#include <cmath>
#include <ranges>

namespace meltTrack
{

namespace
{

bool facesGas(const FlowState& state, int cell)
{
    double least = 1;
    for (int side = 0; side < sideCount; ++side)
    {
        least = std::min(least, state.fill[state.cubes().beside(cell, side)]);
    }
    return least < 0.5;
}

} // namespace

Skin::Skin(FlowState& state) : state_(&state), numberAt_(state.cubes().field(0)) {}

double Skin::areaAt(const FlowState& state, int cell, const Vec3& normal)
{
    // Stairs, projected on the plane that they follow, have its area.
    double area = 0;
    for (int side = 0; side < sideCount; ++side)
    {
        area += state.isWet(state.cubes().beside(cell, side)) ? 0 : std::abs(normal[axisOf(side)]);
    }
    return area;
}

int Skin::hostOf(const FlowState& state, int cell)
{
    const Cubes& cubes = state.cubes();
    const bool isWet = state.isWet(cell);
    if (isWet && facesGas(state, cell))
    {
        return cell;
    }

    // A buried cell looks outwards, and a dry one inwards.
    int host = -1;
    const auto consider = [&](int other)
    {
        if (state.isWet(other) && cubes.isInside(other) &&
            (host < 0 || (isWet ? -1 : 1) * (state.fill[other] - state.fill[host]) > 0))
        {
            host = other;
        }
    };
    for (const int side : {bottomSide, 0, 1, 2, 3, topSide})
    {
        consider(cubes.beside(cell, side));
    }
    if (host < 0)
    {
        neighbourhood.forEach([&](const Cell& step) { consider(cell + cubes.offset(step)); });
    }
    return host;
}

Skin::Patch& Skin::patchOf(int cell)
{
    if (numberAt_[cell] == 0)
    {
        constexpr double leastArea = 0.3;
        const Vec3 normal = surfaceNormal(state_->cubes(), state_->fill, cell);
        patches_.push_back({.cell = cell,
                            .normal = normal,
                            .area = std::max(areaAt(*state_, cell, normal), leastArea),
                            .volume = state_->fill[cell]});
        numberAt_[cell] = static_cast<int>(patches_.size());
    }
    return patches_[numberAt_[cell] - 1];
}

void Skin::addGuest(int cell)
{
    if (state_->isWet(cell) || !state_->hasMetal(cell) || numberAt_[cell] != 0 ||
        !state_->cubes().isInside(cell))
    {
        return;
    }
    if (const int host = hostOf(*state_, cell); host >= 0)
    {
        numberAt_[cell] = -1;
        guests_.push_back({cell, host});
        patchOf(host);
    }
}

void Skin::cover(const Melt& melt)
{
    for (const Patch& patch : patches_)
    {
        numberAt_[patch.cell] = 0;
    }
    for (const auto& [guest, host] : guests_)
    {
        numberAt_[guest] = 0;
    }
    state_->cubes().reflect(numberAt_, reflected_, 1);
    patches_.clear();
    guests_.clear();
    for (const int cell : melt.cells)
    {
        if (!state_->isWet(cell))
        {
            addGuest(cell);
        }
        else if (facesGas(*state_, cell))
        {
            patchOf(cell);
        }
    }
}

void Skin::close(const CellBlock& surroundings)
{
    FlowState& state = *state_;
    // A guest may add the patch of its host.
    for (const std::size_t i : std::views::iota(0UZ, patches_.size()))
    {
        for (int side = 0; side < sideCount; ++side)
        {
            addGuest(state.cubes().beside(patches_[i].cell, side));
        }
    }
    for (const auto& [guest, host] : guests_)
    {
        Patch& patch = patchOf(host);
        patch.volume += state.fill[guest];
        state.enthalpy[host] +=
            (state.enthalpy[guest] - state.enthalpy[host]) * state.fill[guest] / patch.volume;
        if (patch.outermost < 0 || state.fill[guest] > state.fill[patch.outermost])
        {
            patch.outermost = guest;
        }
    }
    reflected_ = surroundings;
    state.cubes().reflect(numberAt_, reflected_, 1);
}

void Skin::addHeat(const Patch& patch, double joules)
{
    state_->enthalpy[patch.cell] += joules / (patch.volume * state_->cubes().volume());
}

void Skin::spreadToGuests()
{
    for (const auto& [guest, host] : guests_)
    {
        state_->enthalpy[guest] = state_->enthalpy[host];
    }
}

} // namespace meltTrack
