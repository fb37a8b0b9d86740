// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/BeamShape.hpp"
#include "thermal/paths/Scan.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace meltTrack
{

class Entries;

// A box of added metal, from one beam radius behind the start to one radius ahead of the beam.
struct Bead
{
    double width = 0;
    double height = 0;
    double temperature = 0; // of the feedstock as it arrives
};

// A beam on a level path: a scan, or else one straight stroke from time 0. Beads, the network and
// track coordinates are for the straight kind only.
struct Source
{
    static Source read(const std::string& name, const Entries& entries, double ambient);

    double absorbedPower() const { return power * absorptivity; }
    double travelled(double time) const { return speed * std::clamp(time, 0.0, duration); }

    // Track coordinates: along the travel from the start, to its left, and above the plate.
    Vec3 toTrack(const Vec3& point) const
    {
        const double x = point[0] - start[0];
        const double y = point[1] - start[1];
        return {x * direction[0] + y * direction[1], y * direction[0] - x * direction[1],
                point[2] - start[2]};
    }
    Vec3 fromTrack(const Vec3& point) const
    {
        return {start[0] + point[0] * direction[0] - point[1] * direction[1],
                start[1] + point[0] * direction[1] + point[1] * direction[0], start[2] + point[2]};
    }

    // See Scan::latest.
    Stroke stroke(double time) const;
    Vec3 position(double time) const { return stroke(time).position(time); }

    // Calls visit(stroke) for those that overlap a span of time.
    template <class Visit>
    void forEachStroke(double from, double to, const Visit& visit) const
    {
        if (scan)
        {
            std::ranges::for_each(scan->during(from, to), visit);
        }
        else if (from < duration)
        {
            visit(stroke(from));
        }
    }

    // Of the path where the beam is on.
    Box bounds() const;

    // Whether the whole path lies in an upright plane.
    bool liesIn(const Plane& plane) const;

    // The share absorbed between two heights in a column of metal. What would pass through the
    // column is spread over it, so the shares of a column sum to one.
    double depthShare(double columnBottom, double columnTop, double from, double to) const;

    std::string name;
    std::shared_ptr<const BeamShape> shape;
    std::shared_ptr<const Scan> scan;
    double power = 0; // this and the speed are a scan's highest
    double absorptivity = 1;
    double radius = 0;
    double depth = 0; // 0 is a surface flux
    double speed = 0;
    Vec3 start{};
    Vec3 direction{1, 0, 0};
    double duration = 1; // until the beam is off for good
    std::optional<Bead> bead;
};

} // namespace meltTrack
