// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Cloud.hpp"

namespace meltTrack
{

// A flat part of a scan.
struct Plate
{
    // The points as two coordinates in the plane, and the height on one side (1 or -1) of it.
    // Those well behind it, such as the underside of a solid, are left out.
    Cloud seenFrom(const Cloud& cloud, double side) const;

    ScanPoint origin;
    ScanPoint normal;
    double noise; // the standard deviation of its own points' heights
};

// The flattest large parts, at any orientation. A scan may show a table under the plate, or all
// faces of a solid, so there can be several.
std::vector<Plate> findPlates(const Cloud& cloud);

} // namespace meltTrack
