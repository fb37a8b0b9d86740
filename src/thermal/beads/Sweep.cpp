// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/beads/Sweep.hpp"

namespace meltTrack
{

Sweep Sweep::of(const Stroke& stroke, const Bead& bead, double overhang, double time)
{
    Sweep sweep{{stroke.from, stroke.heading}, &bead, overhang};
    const Vec3 beam = sweep.toTrack(stroke.position(time));
    sweep.travelled = std::max(beam[0], 0.0);
    sweep.slope = beam[0] > 0 ? beam[vertical] / beam[0] : 0;
    return sweep;
}

Sweep::Overlap Sweep::overlap(const Box& cell) const
{
    const Box limits = outline();
    const Vec3 centre = toTrack(cell.centre());
    const double base = start[vertical] + slope * std::clamp(centre[0], 0.0, travelled);
    const double slack = sliver * cell.width(vertical);
    if (cell.low[vertical] > base + bead->height - slack ||
        cell.high[vertical] < base - bead->skirt() + slack)
    {
        return Overlap::none;
    }
    bool isInside = true;
    double reach = 0;
    for (int axis = 0; axis < vertical; ++axis)
    {
        reach = (std::abs(direction[0]) * cell.width(axis) +
                 std::abs(direction[1]) * cell.width(1 - axis)) /
                2;
        const double clearance =
            std::min(centre[axis] - limits.low[axis], limits.high[axis] - centre[axis]);
        if (clearance < -(1 - sliver) * reach)
        {
            return Overlap::none;
        }
        isInside = isInside && clearance > (1 - sliver) * reach;
    }
    return isInside &&
                   top({centre[0], std::abs(centre[1]) + reach, 0}) > cell.high[vertical] - slack
               ? Overlap::whole
               : Overlap::part;
}

Box Sweep::boundsBeyond(double along) const
{
    const Box limits = outline();
    const double rise = slope * travelled;
    const Vec3 first = fromTrack({along, limits.low[1], std::min(rise, 0.0) - bead->skirt()});
    Box bounds{first, first};
    for (const double ahead : {along, limits.high[0]})
    {
        for (const double left : {limits.low[1], limits.high[1]})
        {
            bounds.include(fromTrack({ahead, left, std::max(rise, 0.0) + bead->height}));
        }
    }
    return bounds;
}

} // namespace meltTrack
