// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/FlowState.hpp"

namespace meltTrack
{

FlowState::FlowState(const FlowSetup& setup)
    : setup(&setup),
      solidusEnthalpy(setup.material().enthalpyAt(setup.material().solidus())),
      ambientEnthalpy(setup.material().enthalpyAt(setup.process().surface.ambient)),
      fill(cubes().field(0.0)),
      enthalpy(cubes().field(ambientEnthalpy)),
      peak(enthalpy),
      velocity{fill, fill, fill},
      pressure(fill),
      gas(fill)
{
}

double FlowState::remove(int cell, double share)
{
    const double volume = share * cubes().volume();
    fill[cell] -= share;
    totals.lost += volume * (enthalpy[cell] - ambientEnthalpy);
    return volume;
}

double FlowState::heatContent() const
{
    double sum = 0;
    cubes().forEach(cubes().cells(),
                    [&](int cell) { sum += fill[cell] * (enthalpy[cell] - ambientEnthalpy); });
    return sum * cubes().volume();
}

double FlowState::metalVolume() const
{
    double sum = 0;
    cubes().forEach(cubes().cells(), [&](int cell) { sum += fill[cell]; });
    return sum * cubes().volume();
}

bool isWallTooNear(const FlowState& state)
{
    const Cubes& cubes = state.cubes();
    CellBlock plate = cubes.cells();
    plate.end[vertical] = state.setup->part->plateLayers();
    std::optional<CellBlock> fused;
    plate.forEach(
        [&](const Cell& cell)
        {
            if (state.peak[cubes.index(cell)] > state.solidusEnthalpy)
            {
                fused = fused.value_or(CellBlock::of(cell)).joined(CellBlock::of(cell));
            }
        });
    for (int side = 0; fused && side < topSide; ++side)
    {
        // The ends of a track matter little to its middle.
        const int axis = axisOf(side);
        const bool isEnd = axis == (fused->count(0) > fused->count(1) ? 0 : 1);
        const bool isHalf = axis != vertical && cubes.isMirror(opposite(side));
        const int gap = signOf(side) < 0 ? fused->begin[axis] : plate.end[axis] - fused->end[axis];
        if (!cubes.isMirror(side) && gap < (isEnd ? 1 : fused->count(axis) / (isHalf ? 1 : 2)))
        {
            return true;
        }
    }
    return false;
}

void Melt::find(const FlowState& state)
{
    const Cubes& cubes = state.cubes();
    const int length = cubes.cells().count(0);
    cells.clear();
    CellBlock block;
    cubes.cells().face(0).forEach(
        [&](const Cell& first)
        {
            const int start = cubes.index(first);
            const std::size_t before = cells.size();
            for (int cell = start; cell < start + length; ++cell)
            {
                if (state.isMolten(cell))
                {
                    cells.push_back(cell);
                }
            }
            if (cells.size() > before)
            {
                const CellBlock row{{cells[before] - start, first[1], first[2]},
                                    {cells.back() - start + 1, first[1] + 1, first[2] + 1}};
                block = before == 0 ? row : block.joined(row);
            }
        });
    surroundings = cells.empty() ? block : block.widened({4, 4, 4}).within(cubes.cells());
}

} // namespace meltTrack
