// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Part.hpp"

#include <cmath>
#include <ranges>

namespace meltTrack
{

Part::Part(const Domain& domain, const Process& process)
    : domain_(&domain),
      process_(&process),
      plateLayers_(domain.grid().nearestPlane(vertical, process.plateTop))
{
}

Part Part::withFreeSurface(const std::vector<double>& fill) const
{
    Part part = *this;
    part.isWet_ = std::make_shared<std::vector<bool>>(
        fill | std::views::transform([](double share) { return share >= 0.5; }) |
        std::ranges::to<std::vector>());
    return part;
}

Metal Part::metal(const CellBlock& cell, double time) const
{
    const Cell& first = cell.begin;
    if (isWet_)
    {
        return isPlate(first) || (domain_->has(first) && (*isWet_)[grid().cells().index(first)])
                   ? Metal::filling(grid().box(cell))
                   : Metal{};
    }
    const bool standsOnPlate =
        first[vertical] < plateLayers_ || domain_->has({first[0], first[1], plateLayers_ - 1});
    return domain_->has(first) && standsOnPlate ? process_->metalIn(grid().box(cell), time)
                                                : Metal{};
}

CellBalance Part::balance(const CellBlock& cell, const Material& material,
                          const MetalOf& metalOf) const
{
    CellBalance terms;
    terms.metal = metalOf(cell);
    const Metal& own = terms.metal;
    if (own.innerArea > 0)
    {
        const double thinnest =
            std::min({own.extent.width(0), own.extent.width(1), own.extent.width(2)});
        terms.loss.exposed.add(process_->surface, own.innerArea, thinnest / 2);
    }
    for (int side = 0; side < sideCount; ++side)
    {
        if (own.sideArea[side] > 0)
        {
            cell.face(side).forEach([&](const Cell& inner)
                                    { addFace(terms, cell, inner, side, material, metalOf); });
        }
    }
    return terms;
}

// For one of the grid's faces on a side of the cell. A neighbour counts at the first that it has.
void Part::addFace(CellBalance& terms, const CellBlock& cell, const Cell& inner, int side,
                   const Material& material, const MetalOf& metalOf) const
{
    const Metal& own = terms.metal;
    const int axis = axisOf(side);
    const Box box = grid().box(cell);
    const double depth = std::abs(box.position(side) - own.centre[axis]);
    const double metalShare = own.sideArea[side] / box.faceArea(axis);
    const Cell outer = neighbour(inner, side);
    if (!domain_->has(outer))
    {
        const double area = metalShare * grid().box(inner).faceArea(axis);
        const Boundary& boundary = domain_->boundary(inner, side);
        if (boundary.kind == Boundary::Kind::exposed)
        {
            terms.loss.exposed.add(boundary.surface.over(process_->surface), area, depth);
        }
        else if (boundary.kind == Boundary::Kind::fixedTemperature)
        {
            // A full cell's distance keeps the explicit step stable for a sliver of bead too.
            const double conductance = own.fill * area / (box.width(axis) / 2);
            terms.loss.fixedConductance += conductance;
            terms.loss.fixedInflow += conductance * material.potentialAt(boundary.temperature);
        }
        return;
    }

    const CellBlock otherCell = domain_->meshCell(outer);
    CellBlock shared = CellBlock::of(inner);
    if (domain_->isRefined())
    {
        Cell across{};
        across[axis] = 1;
        shared = cell.within(otherCell.widened(across));
        if (shared.begin != inner)
        {
            return;
        }
    }
    const Metal other = metalOf(otherCell);
    const double contact = grid().box(shared).faceArea(axis);
    const double joinedShare =
        std::min(metalShare, other.sideArea[opposite(side)] / grid().box(otherCell).faceArea(axis));
    terms.loss.exposed.add(process_->surface, (metalShare - joinedShare) * contact, depth);
    if (joinedShare > 0)
    {
        const double length = std::abs(other.centre[axis] - own.centre[axis]);
        terms.links.push_back({side, otherCell, joinedShare * contact / length, contact,
                               depth / length, other.centre});
    }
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
    if (found || !process_->laysBeads())
    {
        return found;
    }
    const Source& source = process_->sources.front();
    const Vec3 at = source.toTrack(point);
    Box outline = source.beadOutline(time);
    outline.high[vertical] =
        source.bead.value_or(Bead{}).heightAt(std::min(std::abs(at[1]), outline.high[1]));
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
