// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Grid.hpp"

#include <algorithm>

namespace meltTrack
{

Grid::Grid(std::array<std::vector<double>, 3> edges) : edges_(std::move(edges))
{
    for (int axis = 0; axis < 3; ++axis)
    {
        cells_.end[axis] = static_cast<int>(edges_[axis].size()) - 1;
    }
}

Box Grid::bounds() const
{
    return {{edges_[0].front(), edges_[1].front(), edges_[2].front()},
            {edges_[0].back(), edges_[1].back(), edges_[2].back()}};
}

Cell Grid::cellAt(const Vec3& point) const
{
    Cell cell{};
    for (int axis = 0; axis < 3; ++axis)
    {
        const auto next = std::ranges::upper_bound(edges_[axis], point[axis]);
        cell[axis] = static_cast<int>(next - edges_[axis].begin()) - 1;
    }
    return cell;
}

CellBlock Grid::cellsIn(const Box& box) const
{
    CellBlock block{cellAt(box.low), cellAt(box.high)};
    for (int axis = 0; axis < 3; ++axis)
    {
        block.begin[axis] = std::max(block.begin[axis], 0);
        block.end[axis] = std::min(block.end[axis] + 1, cells_.end[axis]);
    }
    return block;
}

} // namespace meltTrack
