// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/beads/Bead.hpp"
#include "thermal/paths/Scan.hpp"

#include <algorithm>

namespace meltTrack
{

// Less of a cell than this is rounding in the mesh's points, not metal.
constexpr double sliver = 1e-6;

// The stretch of bead that one stroke has laid: from an overhang behind its start to one ahead of
// the beam.
struct Sweep : TrackFrame
{
    enum class Overlap
    {
        none,
        part,
        whole
    };

    static Sweep of(const Stroke& stroke, const Bead& bead, double overhang, double time);

    // In track coordinates, without the rise and the skirt.
    Box outline() const
    {
        return {{-overhang, -bead->width / 2, 0},
                {travelled + overhang, bead->width / 2, bead->height}};
    }

    // The z of the surface over a point given in track coordinates.
    double top(const Vec3& at) const
    {
        const double halfWidth = bead->width / 2;
        return start[vertical] + slope * std::clamp(at[0], 0.0, travelled) +
               bead->heightAt(std::clamp(at[1], -halfWidth, halfWidth));
    }

    // May say `part` for a cell that lies just outside.
    Overlap overlap(const Box& cell) const;

    // Holds all of the bead that lies beyond a distance along the track.
    Box boundsBeyond(double along) const;

    const Bead* bead = nullptr;
    double overhang = 0;
    double travelled = 0; // in the x-y plane
    double slope = 0;
};

} // namespace meltTrack
