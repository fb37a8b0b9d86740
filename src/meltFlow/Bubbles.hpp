// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"

#include <span>

namespace meltTrack
{

// The gas that the metal has closed off.
class Pockets
{
public:
    // It refers to the state.
    explicit Pockets(const FlowState& state);

    // Gas that reaches the edge of the block counts as open, except at a wall.
    void find(const CellBlock& block);

    // Each one's dry cells, and the wet ones that line it.
    const std::vector<std::vector<int>>& cells() const { return cells_; }

    // Negative outside them.
    int numberAt(int cell) const { return numberAt_[cell]; }

private:
    enum : std::int8_t
    {
        unseen = -3,
        metal,
        open
    };

    void flood(std::vector<int>& cells, int number, int into, std::size_t mostVisits);

    const FlowState* state_;
    std::vector<int> numberAt_;
    std::vector<std::vector<int>> cells_;
    std::vector<int> openCells_;
    CellBlock block_;
};

// Pockets in the melt. Each keeps its gas, and so resists being squeezed.
class Bubbles
{
public:
    // It refers to the state.
    explicit Bubbles(FlowState& state) : state_(&state), pockets_(state) {}

    void update(const CellBlock& block);

    // Above the surroundings', in a dry cell.
    double pressureAt(int cell) const
    {
        return pockets_.numberAt(cell) >= 0 ? pressures_[pockets_.numberAt(cell)] : 0;
    }

private:
    FlowState* state_;
    Pockets pockets_;
    std::vector<double> pressures_;
};

} // namespace meltTrack
