// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/BeadCut.hpp"

#include <boost/container/static_vector.hpp>

#include <cmath>

namespace meltTrack
{

namespace
{

// Less of a cell than this is rounding in the mesh's points, not metal.
constexpr double sliver = 1e-6;

constexpr int insideCell = -1;

struct Corner
{
    double x;
    double y;
    int side; // the side of the cell on which the edge to the next corner lies
};

using Polygon = boost::container::static_vector<Corner, 12>;

// Keeps the part where excess(corner) <= 0.
template <class Excess>
void clip(Polygon& polygon, const Excess& excess)
{
    if (std::ranges::all_of(polygon, [&](const Corner& corner) { return excess(corner) <= 0; }))
    {
        return;
    }
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i)
    {
        const Corner& from = polygon[i];
        const Corner& to = polygon[(i + 1) % polygon.size()];
        const double fromExcess = excess(from);
        const double toExcess = excess(to);
        if (fromExcess <= 0)
        {
            kept.push_back(from);
        }
        if ((fromExcess <= 0) != (toExcess <= 0))
        {
            const double share = fromExcess / (fromExcess - toExcess);
            kept.push_back({from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                            fromExcess <= 0 ? insideCell : from.side});
        }
    }
    polygon = kept;
}

// The bead's footprint in the cell, from the cell's low corner.
Polygon footprint(const Box& outline, const Source& source, const Box& cell)
{
    const double dx = cell.width(0);
    const double dy = cell.width(1);
    const double tolerance = sliver * std::min(dx, dy);
    Polygon polygon{{0, 0, 2}, {dx, 0, 1}, {dx, dy, 3}, {0, dy, 0}};
    for (int side = 0; side < bottomSide && !polygon.empty(); ++side)
    {
        clip(polygon,
             [&](const Corner& corner)
             {
                 const Vec3 at =
                     source.toTrack({cell.low[0] + corner.x, cell.low[1] + corner.y, 0});
                 const double excess = signOf(side) * (at[axisOf(side)] - outline.position(side));
                 return std::abs(excess) < tolerance ? 0 : excess;
             });
    }
    return polygon;
}

} // namespace

Box beadOutline(const Source& source, double time)
{
    if (!source.bead)
    {
        return {};
    }
    const double halfWidth = source.bead->width / 2;
    return {{-source.radius, -halfWidth, 0},
            {source.travelled(time) + source.radius, halfWidth, source.bead->height}};
}

double beadTop(const Source& source, const std::vector<double>& planes)
{
    const double top = source.start[vertical] + beadOutline(source, 0).high[vertical];
    const auto next = std::lower_bound(planes.begin() + 1, planes.end() - 1, top);
    const double tolerance = sliver * (*next - *std::prev(next));
    for (const double plane : {*std::prev(next), *next})
    {
        if (std::abs(top - plane) < tolerance)
        {
            return plane;
        }
    }
    return top;
}

Metal cutBead(const Box& outline, const Source& source, const Box& cell)
{
    const double room = cell.width(vertical);
    double height = source.start[vertical] + outline.high[vertical] - cell.low[vertical];
    if (height < sliver * room)
    {
        return {};
    }
    height = height > (1 - sliver) * room ? room : height;

    // Most cells lie wholly inside or outside.
    const Vec3 centre = source.toTrack(cell.centre());
    bool isInside = height == room;
    for (int axis = 0; axis < vertical; ++axis)
    {
        const double reach = (std::abs(source.direction[0]) * cell.width(axis) +
                              std::abs(source.direction[1]) * cell.width(1 - axis)) /
                             2;
        const double clearance =
            std::min(centre[axis] - outline.low[axis], outline.high[axis] - centre[axis]);
        if (clearance < -(1 - sliver) * reach)
        {
            return {};
        }
        isInside = isInside && clearance > (1 - sliver) * reach;
    }
    if (isInside)
    {
        return Metal::filling(cell);
    }

    const Polygon polygon = footprint(outline, source, cell);
    Metal metal{.extent = {cell.high, cell.low}};
    double area = 0;
    Vec3 moment{};
    for (std::size_t i = 0; i < polygon.size(); ++i)
    {
        const Corner& from = polygon[i];
        const Corner& to = polygon[(i + 1) % polygon.size()];
        const double triangle = (from.x * to.y - to.x * from.y) / 2;
        area += triangle;
        const std::array<double, 2> corner{from.x, from.y};
        const std::array<double, 2> edge{to.x - from.x, to.y - from.y};
        for (int axis = 0; axis < vertical; ++axis)
        {
            moment[axis] += triangle * (2 * corner[axis] + edge[axis]) / 3;
            metal.extent.low[axis] =
                std::min(metal.extent.low[axis], cell.low[axis] + corner[axis]);
            metal.extent.high[axis] =
                std::max(metal.extent.high[axis], cell.low[axis] + corner[axis]);
        }
        (from.side == insideCell ? metal.innerArea : metal.sideArea[from.side]) +=
            height * std::sqrt(edge[0] * edge[0] + edge[1] * edge[1]);
    }

    const double coverage = area / cell.faceArea(vertical);
    if (coverage < sliver)
    {
        return {};
    }
    if (coverage > 1 - sliver && height == room)
    {
        return Metal::filling(cell);
    }
    metal.volume = area * height;
    metal.fill = metal.volume / cell.volume();
    metal.centre = {cell.low[0] + moment[0] / area, cell.low[1] + moment[1] / area,
                    cell.low[vertical] + height / 2};
    metal.extent.low[vertical] = cell.low[vertical];
    metal.extent.high[vertical] =
        height == room ? cell.high[vertical] : cell.low[vertical] + height;
    metal.sideArea[bottomSide] = area;
    (height == room ? metal.sideArea[topSide] : metal.innerArea) += area;
    return metal;
}

} // namespace meltTrack
