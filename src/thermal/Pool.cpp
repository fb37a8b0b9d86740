// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Pool.hpp"

#include "thermal/SubCellField.hpp"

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

std::vector<Cell> connectedMelt(const SubCellField& field, const CellBlock& window,
                                const Cell& seed)
{
    std::vector<bool> taken(window.size());
    std::vector<Cell> cells{seed};
    taken[window.index(seed)] = true;
    for (std::size_t next = 0; next < cells.size(); ++next)
    {
        for (int side = 0; side < sideCount; ++side)
        {
            const Cell other = neighbour(cells[next], side);
            if (field.isMolten(other) && !taken[window.index(other)])
            {
                taken[window.index(other)] = true;
                cells.push_back(other);
            }
        }
    }
    return cells;
}

// How far the melt reaches in a direction, measured from the origin.
double reach(const SubCellField& field, const std::vector<Cell>& cells, const Vec3& direction)
{
    double farthest = nowhere;
    std::pair<Cell, int> outermost{};
    for (int side = 0; side < sideCount; ++side)
    {
        if (signOf(side) * direction[axisOf(side)] <= 0)
        {
            continue;
        }
        for (const Cell& cell : cells)
        {
            const Cell next = neighbour(cell, side);
            if (field.isMolten(next) && field.isSearched(next))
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

double span(const Part& part, const SubCellField& field, const std::vector<Cell>& cells,
            const Vec3& direction)
{
    if (cells.empty())
    {
        return 0;
    }
    const double forward = reach(field, cells, direction);
    const double backward = reach(field, cells, {-direction[0], -direction[1], 0});
    for (const Plane& mirror : part.mirrors())
    {
        if (std::abs(direction[mirror.axis]) == 1)
        {
            const double plane = direction[mirror.axis] * mirror.position;
            return 2 * std::max(forward - plane, backward + plane);
        }
    }
    return forward + backward;
}

// The plate's cells in the pool, and those under a molten bead whose upper face has melted.
std::vector<Cell> meltInPlate(const Part& part, const SubCellField& plate,
                              const std::vector<Cell>& cells)
{
    std::vector<Cell> found;
    for (const Cell& cell : cells)
    {
        const Cell below = neighbour(cell, bottomSide);
        if (cell[vertical] < part.plateLayers())
        {
            found.push_back(cell);
        }
        else if (cell[vertical] == part.plateLayers() && plate.isSearched(below) &&
                 !plate.isMolten(below) && plate.meltsAtTop(below))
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
    std::ranges::sort(rim);
    rim.erase(std::ranges::unique(rim).begin(), rim.end());
    for (const Cell& cell : rim)
    {
        volume += field.moltenVolume(cell);
    }
    return volume;
}

CellBlock enclosing(const std::vector<Cell>& cells)
{
    CellBlock block{cells.front(), cells.front()};
    for (const Cell& cell : cells)
    {
        for (int axis = 0; axis < 3; ++axis)
        {
            block.begin[axis] = std::min(block.begin[axis], cell[axis]);
            block.end[axis] = std::max(block.end[axis], cell[axis] + 1);
        }
    }
    return block;
}

} // namespace

Pool measurePool(const Part& part, double time, const CellBlock& window,
                 std::span<const double> temperature, std::optional<double> isotherm)
{
    const double solidus = isotherm.value_or(part.material().solidus());
    const SubCellField field(part, time, window, temperature, solidus);
    const std::vector<Source>& sources = part.process().sources;
    const Source track = sources.empty() ? Source{} : sources.front();
    const Vec3 beam = track.position(time);

    Pool pool;
    Cell hottest{};
    Cell nearest{};
    double nearestDistance = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < temperature.size(); ++i)
    {
        if ((temperature[i] <= pool.hottestCell && temperature[i] <= solidus) ||
            !field.isMetal(window.cell(i)))
        {
            continue;
        }
        const Cell cell = window.cell(i);
        if (temperature[i] > pool.hottestCell)
        {
            pool.hottestCell = temperature[i];
            hottest = cell;
        }
        const Vec3 centre = part.grid().box(cell).centre();
        const Vec3 offset{centre[0] - beam[0], centre[1] - beam[1], centre[2] - beam[2]};
        if (temperature[i] > solidus && dot(offset, offset) < nearestDistance)
        {
            nearestDistance = dot(offset, offset);
            nearest = cell;
        }
    }
    pool.peak = pool.hottestCell > 0 ? field.peakTemperature(hottest) : 0;
    if (pool.hottestCell <= solidus)
    {
        return pool;
    }

    const std::vector<Cell> cells =
        connectedMelt(field, window, sources.empty() ? hottest : nearest);
    const SubCellField plate = field.plateOnly();
    const Vec3 along = track.stroke(time).heading;
    pool.cells = enclosing(cells);
    pool.length = span(part, field, cells, along);
    pool.width = span(part, plate, meltInPlate(part, plate, cells), {-along[1], along[0], 0});
    pool.depth = std::max(0.0, part.plateTop() + reach(field, cells, {0, 0, -1}));
    pool.volume = part.copies() * meltVolume(field, cells);
    return pool;
}

} // namespace meltTrack
