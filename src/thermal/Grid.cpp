// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Grid.hpp"

#include "thermal/SortedSearch.hpp"

#include <algorithm>

namespace meltTrack
{

CellBlock CellBlock::joined(const CellBlock& other) const
{
    CellBlock both;
    for (int axis = 0; axis < 3; ++axis)
    {
        both.begin[axis] = std::min(begin[axis], other.begin[axis]);
        both.end[axis] = std::max(end[axis], other.end[axis]);
    }
    return both;
}

CellBlock CellBlock::within(const CellBlock& other) const
{
    CellBlock shared;
    for (int axis = 0; axis < 3; ++axis)
    {
        shared.begin[axis] = std::max(begin[axis], other.begin[axis]);
        shared.end[axis] = std::max(shared.begin[axis], std::min(end[axis], other.end[axis]));
    }
    return shared;
}

CellBlock CellBlock::widened(const Cell& margin) const
{
    return {{begin[0] - margin[0], begin[1] - margin[1], begin[2] - margin[2]},
            {end[0] + margin[0], end[1] + margin[1], end[2] + margin[2]}};
}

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

double Grid::narrowestWidth() const
{
    double narrowest = bounds().width(0);
    for (int axis = 0; axis < 3; ++axis)
    {
        for (int i = 0; i < cells_.count(axis); ++i)
        {
            narrowest = std::min(narrowest, width(axis, i));
        }
    }
    return narrowest;
}

Cell Grid::cellAt(const Vec3& point) const
{
    Cell cell{};
    for (int axis = 0; axis < 3; ++axis)
    {
        cell[axis] = countUpTo(edges_[axis], point[axis]) - 1;
    }
    return cell;
}

int Grid::nearestPlane(int axis, double position) const
{
    const std::vector<double>& edges = edges_[axis];
    const auto next = std::lower_bound(edges.begin() + 1, edges.end() - 1, position);
    const bool nextIsNearer = position > (*std::prev(next) + *next) / 2;
    return static_cast<int>(next - edges.begin()) - (nextIsNearer ? 0 : 1);
}

CellBlock Grid::cellsIn(const Box& box) const
{
    return CellBlock{cellAt(box.low), CellBlock::of(cellAt(box.high)).end}.within(cells_);
}

} // namespace meltTrack
