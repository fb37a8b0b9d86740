// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Cloud.hpp"

namespace meltTrack
{

// A cross-section, from left to right.
struct Section
{
    // Averages the points within a reach of a centre in narrow strips, without their outliers.
    static Section average(const Cloud& cloud, double centre, double reach);

    // The position of the highest point.
    std::size_t top() const;

    // Where it first falls to a share of its top, to the left (-1) or right (1); else its end.
    double crossing(double share, int side) const;

    std::vector<double> across;
    std::vector<double> heights;
};

// What a scan shows of a bead.
struct ScannedBead
{
    Section section;
    bool isCrown = false; // the top of a wall, as far as it is in view

    // Of the bead's length or lines, and of the points.
    double shareAveraged = 0;
    std::size_t pointsAveraged = 0;

    double heightDeviation = 0; // along the part that was averaged
};

} // namespace meltTrack
