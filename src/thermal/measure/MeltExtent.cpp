// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/measure/MeltExtent.hpp"

#include <cmath>
#include <limits>

namespace meltTrack
{

namespace
{

constexpr double nowhere = -std::numeric_limits<double>::max();

double dot(const Vec3& a, const Vec3& b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// No edge on the line that leaves a cell lies farther than this. Only along the surface may the
// melt go on beyond the next cell.
double boundOnEdge(const SubCellField& field, const Cell& cell, int side, const Vec3& direction)
{
    const Cell next = neighbour(cell, side);
    if (field.isSearched(next) && !field.isSearched(neighbour(next, topSide)))
    {
        return -nowhere;
    }
    const Box box = field.part().grid().box(
        CellBlock::of(cell).joined(CellBlock::of(field.isMetal(next) ? next : cell)));
    double bound = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
        bound += std::max(box.low[axis] * direction[axis], box.high[axis] * direction[axis]);
    }
    return bound;
}

} // namespace

CellBlock enclosing(const std::vector<Cell>& cells)
{
    CellBlock block = CellBlock::of(cells.front());
    for (const Cell& cell : cells)
    {
        block = block.joined(CellBlock::of(cell));
    }
    return block;
}

std::vector<Plane> mirrorsTouching(const Part& part, const std::vector<Cell>& cells)
{
    const CellBlock block = enclosing(cells);
    std::vector<Plane> mirrors = part.mirrors();
    std::erase_if(mirrors,
                  [&](const Plane& mirror)
                  {
                      const int plane = part.grid().nearestPlane(mirror.axis, mirror.position);
                      return plane != block.begin[mirror.axis] && plane != block.end[mirror.axis];
                  });
    return mirrors;
}

double reach(const SubCellField& field, const std::vector<Cell>& cells, const Vec3& direction)
{
    double farthest = nowhere;
    std::pair<Cell, int> outermost{};

    // Most lines run down, and only those from the lowest layers can end lowest.
    const int highestLayer = direction[vertical] == -1 && !cells.empty()
                                 ? enclosing(cells).begin[vertical] + 1
                                 : std::numeric_limits<int>::max();
    for (int side = 0; side < sideCount; ++side)
    {
        if (signOf(side) * direction[axisOf(side)] <= 0)
        {
            continue;
        }
        for (const Cell& cell : cells)
        {
            const Cell next = neighbour(cell, side);
            if (cell[vertical] > highestLayer || (field.isMolten(next) && field.isSearched(next)) ||
                boundOnEdge(field, cell, side, direction) < farthest)
            {
                continue;
            }
            const double distance = dot(field.edgeOnLine(cell, side), direction);
            if (distance > farthest)
            {
                farthest = distance;
                outermost = {cell, side};
            }
        }
    }
    // Along an axis the pool's tip may lie between the lines of cells, as on a symmetry plane.
    const auto [cell, side] = outermost;
    if (farthest != nowhere && std::abs(direction[axisOf(side)]) == 1)
    {
        return signOf(side) * field.edgeOnRidge(cell, side);
    }
    return farthest;
}

double span(const SubCellField& field, const std::vector<Cell>& cells, const Vec3& direction)
{
    if (cells.empty())
    {
        return 0;
    }
    const double forward = reach(field, cells, direction);
    const double backward = reach(field, cells, {-direction[0], -direction[1], 0});
    for (const Plane& mirror : mirrorsTouching(field.part(), cells))
    {
        if (std::abs(direction[mirror.axis]) == 1)
        {
            const double plane = direction[mirror.axis] * mirror.position;
            return 2 * std::max(forward - plane, backward + plane);
        }
    }
    return forward + backward;
}

std::vector<Cell> meltInSolid(const SubCellField& solid, const std::vector<Cell>& cells)
{
    std::vector<Cell> found;
    for (const Cell& cell : cells)
    {
        const Cell below = neighbour(cell, bottomSide);
        if (solid.isSearched(cell))
        {
            found.push_back(cell);
        }
        else if (solid.isSearched(below) && !solid.isMolten(below) && solid.meltsAtTop(below))
        {
            found.push_back(below);
        }
    }
    return found;
}

double meltVolume(const SubCellField& field, const std::vector<Cell>& cells)
{
    std::vector<Cell> rim;
    double volume = 0;
    for (const Cell& cell : cells)
    {
        volume += field.moltenVolume(cell);
        for (int side = 0; side < sideCount; ++side)
        {
            const Cell other = neighbour(cell, side);
            if (!field.isMolten(other) && field.isMetal(other))
            {
                rim.push_back(other);
            }
        }
    }
    std::erase_if(rim, [&](const Cell& cell) { return !field.isSearched(cell); });
    std::ranges::sort(rim);
    rim.erase(std::ranges::unique(rim).begin(), rim.end());
    for (const Cell& cell : rim)
    {
        volume += field.moltenVolume(cell);
    }
    return volume;
}

} // namespace meltTrack
