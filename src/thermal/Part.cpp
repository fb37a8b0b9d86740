// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Part.hpp"

#include "thermal/BeadCut.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

int layersBelow(const Grid& grid, double height)
{
    const std::vector<double>& edges = grid.edges(vertical);
    const auto next = std::lower_bound(edges.begin() + 1, edges.end() - 1, height);
    const bool nextIsNearer = height > (*std::prev(next) + *next) / 2;
    return static_cast<int>(next - edges.begin()) - (nextIsNearer ? 0 : 1);
}

} // namespace

Part::Part(const Domain& domain, const Process& process)
    : domain_(&domain),
      process_(&process),
      plateLayers_(layersBelow(domain.grid(), process.plateTop()))
{
}

Metal Part::metal(const Cell& cell, double time) const
{
    const bool standsOnPlate =
        cell[vertical] < plateLayers_ || domain_->has({cell[0], cell[1], plateLayers_ - 1});
    return domain_->has(cell) && standsOnPlate ? process_->metalIn(grid().box(cell), time)
                                               : Metal{};
}

CellBalance Part::balance(const Cell& cell, double time) const
{
    CellBalance terms;
    terms.metal = metal(cell, time);
    const Metal& own = terms.metal;
    if (!own.exists())
    {
        return terms;
    }
    const Box box = grid().box(cell);
    if (own.innerArea > 0)
    {
        const double thinnest =
            std::min({own.extent.width(0), own.extent.width(1), own.extent.width(2)});
        terms.loss.exposed.add(process_->surface, own.innerArea, thinnest / 2);
    }
    for (int side = 0; side < sideCount; ++side)
    {
        const double area = own.sideArea[side];
        if (area == 0)
        {
            continue;
        }
        const int axis = axisOf(side);
        const double depth = std::abs(box.position(side) - own.centre[axis]);
        if (domain_->has(neighbour(cell, side)))
        {
            const Metal other = metal(neighbour(cell, side), time);
            const double shared = std::min(area, other.sideArea[opposite(side)]);
            terms.loss.exposed.add(process_->surface, area - shared, depth);
            if (shared > 0)
            {
                terms.links[side] = {shared / std::abs(other.centre[axis] - own.centre[axis]),
                                     other.fill, other.volume, other.centre};
            }
            continue;
        }
        const Boundary& boundary = domain_->boundary(cell, side);
        if (boundary.kind == Boundary::Kind::exposed)
        {
            terms.loss.exposed.add(boundary.surface.over(process_->surface), area, depth);
        }
        else if (boundary.kind == Boundary::Kind::fixedTemperature)
        {
            // A full cell's distance keeps the explicit step stable for a sliver of bead too.
            const double conductance = own.volume / box.volume() * area / (box.width(axis) / 2);
            terms.loss.fixedConductance += conductance;
            terms.loss.fixedInflow += conductance * material().potentialAt(boundary.temperature);
        }
    }
    return terms;
}

bool Part::contains(const Vec3& point, double time) const
{
    const Box bounds = grid().bounds();
    const double tolerance = 1e-7 * std::max({bounds.width(0), bounds.width(1), bounds.width(2)});
    Box near{point, point};
    for (int axis = 0; axis < 3; ++axis)
    {
        near.low[axis] -= tolerance;
        near.high[axis] += tolerance;
    }
    bool found = false;
    grid().cellsIn(near).forEach([&](const Cell& cell) { found = found || isPlate(cell); });
    const Source* depositor = process_->depositor();
    if (found || depositor == nullptr)
    {
        return found;
    }
    const Box outline = beadOutline(*depositor, time);
    const Vec3 at = depositor->toTrack(point);
    for (int side = 0; side < sideCount; ++side)
    {
        if (signOf(side) * (at[axisOf(side)] - outline.position(side)) > tolerance)
        {
            return false;
        }
    }
    grid().cellsIn(near).forEach([&](const Cell& cell)
                                 { found = found || metal(cell, time).exists(); });
    return found;
}

Column Part::plateColumn(Cell cell) const
{
    int& layer = cell[vertical];
    layer = plateLayers_ - 1;
    while (layer >= 0 && !domain_->has(cell))
    {
        --layer;
    }
    const int endLayer = layer + 1;
    while (domain_->has(cell))
    {
        --layer;
    }
    return {layer + 1, endLayer};
}

double Part::beadCoverage(Cell cell, double time) const
{
    if (process_->depositor() == nullptr)
    {
        return 0;
    }
    cell[vertical] = plateLayers_;
    const Metal bead = metal(cell, time);
    return bead.exists() ? bead.sideArea[bottomSide] / grid().box(cell).faceArea(vertical) : 0;
}

double Part::layerShare(const Source& source, const Column& column, int layer, bool onBead) const
{
    const std::vector<double>& z = grid().edges(vertical);
    double top = z[column.endLayer];
    if (onBead)
    {
        top = beadTop(*process_->depositor(), z);
    }
    return source.depthShare(z[column.firstLayer], top, z[layer], z[layer + 1]);
}

double Part::heating(const Cell& cell, double time) const
{
    const Box box = grid().box(cell);
    double watts = 0;
    for (const Source& source : process_->sources)
    {
        const Vec3 beam = source.position(time);
        const auto edges = [&](int axis)
        {
            return std::array{(box.low[axis] - beam[axis]) / source.radius,
                              (box.high[axis] - beam[axis]) / source.radius};
        };
        double planeShare = 0;
        source.shape->planeShares(edges(0), edges(1), {&planeShare, 1});
        const Column column =
            planeShare > 0 && time < source.duration ? plateColumn(cell) : Column{};
        if (!column.exists())
        {
            continue;
        }
        const double covered = beadCoverage(cell, time);
        const double onPlate = covered < 1 ? layerShare(source, column, cell[vertical], false) : 0;
        const double onBead = covered > 0 ? layerShare(source, column, cell[vertical], true) : 0;
        watts += source.absorbedPower() * planeShare * std::lerp(onPlate, onBead, covered);
    }
    return watts;
}

std::vector<Plane> Part::mirrors() const
{
    std::vector<Plane> planes;
    for (const Plane& plane : domain_->symmetryPlanes())
    {
        if (!process_->sources.empty() && process_->sources.front().liesIn(plane))
        {
            planes.push_back(plane);
        }
    }
    return planes;
}

double Part::copies() const
{
    return std::exp2(mirrors().size());
}

} // namespace meltTrack
