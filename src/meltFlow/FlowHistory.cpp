// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/FlowHistory.hpp"

namespace meltTrack
{

namespace
{

// The melt may go anywhere in the mesh.
Process allPlate(Process process)
{
    process.powder = nullptr;
    process.plateTop = Process().plateTop;
    return process;
}

} // namespace

FlowHistory::FlowHistory(const FlowState& state, const Tiles& tiles)
    : state_(&state),
      process_(allPlate(state.setup->process())),
      part_(state.setup->part->domain(), process_),
      matter_(part_, tiles, state.time),
      lastTime_(state.time)
{
    for (const int tile : tiles.held())
    {
        for (Slot slot = firstSlot(tile); slot < firstSlot(tile + 1); ++slot)
        {
            if (const std::optional<CellBlock> cell = tiles.cellIn(slot))
            {
                cells_.emplace_back(slot, state.cubes().index(cell->begin));
            }
        }
    }
    copyEnthalpy();
    followWithPotential();
}

Cooling& FlowHistory::recordCooling(double upper, double lower)
{
    return coolings_.emplace_back(matter_, upper, lower, lastTime_);
}

Solidification& FlowHistory::recordSolidification()
{
    return solidification_ ? *solidification_ : solidification_.emplace(matter_);
}

void FlowHistory::copyEnthalpy()
{
    for (const auto& [slot, cell] : cells_)
    {
        const bool isWet = state_->isWet(cell);
        if (isWet && matter_.substance[slot] == Substance::none)
        {
            matter_.potential[slot] = part_.material().potential(state_->enthalpy[cell]);
        }
        matter_.substance[slot] = isWet ? Substance::plate : Substance::none;
        matter_.enthalpy[slot] = isWet ? state_->enthalpy[cell] : state_->ambientEnthalpy;

        // Liquid that flows away has not frozen.
        if (!isWet && solidification_)
        {
            solidification_->fields[Solidification::meltTime][slot] = -1;
        }
    }
}

void FlowHistory::followWithPotential()
{
    for (const auto& [slot, cell] : cells_)
    {
        matter_.potential[slot] = part_.material().potential(matter_.enthalpy[slot]);
    }
}

void FlowHistory::watch()
{
    const double time = state_->time;
    if (time == lastTime_)
    {
        return;
    }
    copyEnthalpy();
    for (Cooling& cooling : coolings_)
    {
        cooling.watch([](int) { return std::numeric_limits<double>::max(); }, time);
    }
    if (solidification_)
    {
        for (const int tile : matter_.tiles().owned())
        {
            solidification_->watch(tile, time, time - lastTime_);
        }
        followWithPotential();
    }
    lastTime_ = time;
}

} // namespace meltTrack
