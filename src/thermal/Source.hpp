// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/BeamShape.hpp"
#include "thermal/Geometry.hpp"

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

// A beam on a straight, level path. It is on from time 0 for the path's duration.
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
    Vec3 position(double time) const { return fromTrack({travelled(time), 0, 0}); }

    // Whether the whole path lies in an upright plane.
    bool liesIn(const Plane& plane) const;

    // The share absorbed between two heights in a column of metal. What would pass through the
    // column is spread over it, so the shares of a column sum to one.
    double depthShare(double columnBottom, double columnTop, double from, double to) const;

    std::string name;
    const BeamShape* shape = nullptr;
    double power = 0;
    double absorptivity = 1;
    double radius = 0;
    double depth = 0; // 0 is a surface flux
    double speed = 0;
    Vec3 start{};
    Vec3 direction{1, 0, 0};
    double duration = 0;
    std::optional<Bead> bead;
};

} // namespace meltTrack
