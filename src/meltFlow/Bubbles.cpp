// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Bubbles.hpp"

#include <limits>

namespace meltTrack
{

Pockets::Pockets(const FlowState& state)
    : state_(&state), numberAt_(state.cubes().field<int>(metal))
{
}

// From the first cells of a list, which grows.
void Pockets::flood(std::vector<int>& cells, int number, int into, std::size_t mostVisits)
{
    for (std::size_t next = 0; next < std::min(cells.size(), mostVisits); ++next)
    {
        for (int side = 0; side < sideCount; ++side)
        {
            if (const int other = state_->cubes().beside(cells[next], side);
                numberAt_[other] == into && state_->cubes().isInside(other))
            {
                numberAt_[other] = number;
                cells.push_back(other);
            }
        }
    }
}

void Pockets::find(const CellBlock& block)
{
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    const Cubes& cubes = state_->cubes();
    cubes.forEach(std::exchange(block_, block), [&](int cell) { numberAt_[cell] = metal; });
    cubes.forEach(block, [&](int cell) { numberAt_[cell] = state_->isWet(cell) ? metal : unseen; });

    openCells_.clear();
    for (int side = 0; side < sideCount; ++side)
    {
        const bool isWall = side != topSide && cubes.touches(block, side);
        cubes.forEach(isWall || block.empty() ? CellBlock{} : block.face(side),
                      [&](int cell)
                      {
                          if (numberAt_[cell] == unseen)
                          {
                              numberAt_[cell] = open;
                              openCells_.push_back(cell);
                          }
                      });
    }
    flood(openCells_, open, unseen, all);

    cells_.clear();
    cubes.forEach(block,
                  [&](int cell)
                  {
                      if (numberAt_[cell] == unseen)
                      {
                          const int number = numberAt_[cell] = static_cast<int>(cells_.size());
                          std::vector<int>& pocket = cells_.emplace_back(1, cell);
                          flood(pocket, number, unseen, all);
                          flood(pocket, number, metal, pocket.size());
                      }
                  });
}

void Bubbles::update(const CellBlock& block)
{
    constexpr double atmosphere = 101325;

    // A pocket of a cell or two would otherwise ring faster than a step.
    constexpr double mostCompression = 8;

    FlowState& state = *state_;
    const auto room = [&](int cell) { return std::max(1 - state.fill[cell], 0.0); };
    pockets_.find(block);
    pressures_.clear();
    for (const std::vector<int>& pocket : pockets_.cells())
    {
        double gas = 0;
        double volume = 0;
        for (const int cell : pocket)
        {
            gas += state.gas[cell];
            volume += room(cell);
        }
        const double compression = std::min(gas / volume, mostCompression);
        for (const int cell : pocket)
        {
            state.gas[cell] = compression * room(cell);
        }
        pressures_.push_back(atmosphere * (compression - 1));
    }
    state.cubes().forEach(
        block, [&](int cell)
        { state.gas[cell] = pockets_.numberAt(cell) < 0 ? room(cell) : state.gas[cell]; });
}

} // namespace meltTrack
