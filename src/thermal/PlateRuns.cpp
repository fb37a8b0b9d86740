// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/PlateRuns.hpp"

namespace meltTrack
{

double faceWeight(const Grid& grid, const Cell& cell, int side)
{
    if (!grid.cells().contains(neighbour(cell, side)))
    {
        return 0;
    }
    const int axis = axisOf(side);
    const double width = grid.width(axis, cell[axis]);
    return 2 / (width * (width + grid.width(axis, cell[axis] + signOf(side))));
}

PlateRuns::PlateRuns(const Part& part) : noWeights_(kernelOverread + 1)
{
    const Grid& grid = part.grid();
    for (int side = 0; side < 2; ++side)
    {
        xWeights_[side].resize(grid.cells().count(0) + kernelOverread);
        for (int i = 0; i < grid.cells().count(0); ++i)
        {
            xWeights_[side][i] = faceWeight(grid, {i, 0, 0}, side);
        }
    }

    // A cell beside a hole in the row has its own weights along x, and so a run of its own.
    bool canExtend = false;
    grid.cells().forEach(
        [&](const Cell& cell)
        {
            if (!part.isPlate(cell))
            {
                return;
            }
            Run run{.first = grid.cells().index(cell), .length = 1};
            bool besideHole = false;
            for (int side = 0; side < 2; ++side)
            {
                const Cell other = neighbour(cell, side);
                const bool isHole = grid.cells().contains(other) && !part.isPlate(other);
                run.xWeights[side] = isHole ? noWeights_.data() : &xWeights_[side][cell[0]];
                besideHole = besideHole || isHole;
            }
            for (int side = 2; side < sideCount; ++side)
            {
                run.crossWeights[side - 2] =
                    part.isPlate(neighbour(cell, side)) ? faceWeight(grid, cell, side) : 0;
            }
            if (canExtend && !besideHole && cell[0] > 0 &&
                runs_.back().crossWeights == run.crossWeights)
            {
                ++runs_.back().length;
            }
            else
            {
                runs_.push_back(run);
            }
            canExtend = !besideHole;
        });
}

} // namespace meltTrack
