// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/BeamShape.hpp"
#include "thermal/Keyhole.hpp"
#include "thermal/beads/Sweep.hpp"
#include "thermal/paths/StrokeTree.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace meltTrack
{

class Entries;

// What a source's defaults take from the rest of the process.
struct SourceDefaults
{
    double ambient;
    const Material* material;
    const Material* feedstock;
    double powderThickness; // 0 without powder
};

// A beam on a path: a scan, or else one straight, level stroke from time 0. The network and track
// coordinates are for the straight kind only.
struct Source : TrackFrame
{
    static Source read(const std::string& name, const Entries& entries,
                       const SourceDefaults& defaults);

    double absorbedPower() const { return power * absorptivity; }

    // The source's own values, unless it has a steady keyhole.
    Cavity steadyCavity(double atPower, double atSpeed) const
    {
        const Cavity flat{depth, absorptivity, radius};
        return keyhole && !keyhole->isTransient() ? keyhole->steady(flat, atPower, atSpeed) : flat;
    }

    double travelled(double time) const { return speed * std::clamp(time, 0.0, duration); }

    // How far its bead reaches ahead of the beam, and behind the start of a stroke.
    double overhang() const { return bead && bead->isWire ? 0 : radius; }

    // The bead of a straight path so far, in track coordinates. Empty if it lays none.
    Box beadOutline(double time) const
    {
        return bead ? straightSweep(*bead, time).outline() : Box{};
    }

    // See Scan::latest.
    Stroke stroke(double time) const;
    Vec3 position(double time) const { return stroke(time).position(time); }

    // The first time, from a given one, at which the beam is on; the largest double if never.
    double nextOn(double time) const;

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

    // Calls visit(sweep) for the stretches of bead laid so far that may reach into a box.
    template <class Visit>
    void forEachSweepNear(Box box, double time, const Visit& visit) const
    {
        if (!bead)
        {
            return;
        }
        if (!scan)
        {
            visit(straightSweep(*bead, time));
            return;
        }
        const double reach = overhang() + bead->width / 2;
        box = {{box.low[0] - reach, box.low[1] - reach, box.low[2] - bead->height},
               {box.high[0] + reach, box.high[1] + reach, box.high[2] + bead->skirt()}};
        strokeTree->forEachNear(box, time, [&, &laid = *bead](const Stroke& near)
                                { visit(Sweep::of(near, laid, overhang(), time)); });
    }

    // Of the path where the beam is on.
    Box bounds() const;

    // Whether the whole path lies in an upright plane.
    bool liesIn(const Plane& plane) const;

    std::string name;
    std::shared_ptr<const BeamShape> shape;
    std::shared_ptr<const Scan> scan;
    std::shared_ptr<const StrokeTree> strokeTree; // of a scan that lays a bead
    double power = 0;                             // this and the speed are a scan's highest
    double absorptivity = 1;
    double radius = 0;
    double depth = 0; // 0 is a surface flux
    double speed = 0;
    double duration = 1; // until the beam is off for good
    std::optional<Bead> bead;
    std::optional<Keyhole> keyhole;

private:
    Sweep straightSweep(const Bead& laid, double time) const
    {
        return {{start, direction}, &laid, overhang(), travelled(time)};
    }
};

} // namespace meltTrack
