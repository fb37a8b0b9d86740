// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/Harness.hpp"
#include "scans/BeadSearch.hpp"

void meltTrack::readInput(std::string_view input)
{
    const Path file = saved("scan", input);
    // What follows the reading is slow, so only some inputs go on to it.
    const bool goesOn = input.size() % 16 == 0;
    ScannedPoints points;
    isAccepted(
        [&]
        {
            const std::vector<Triangle> triangles = readStl(file);
            points.cloud = goesOn ? sampled(surfacePoints(triangles, true), 500) : Cloud();
        }) ||
        isAccepted([&] { points = readPointTable(file, {}); });
    for (const ScanPoint& point : points.cloud)
    {
        require(std::isfinite(point[0] + point[1] + point[2]), "a point is finite");
    }
    if (goesOn)
    {
        isAccepted([&]
                   { findBead(points, {.isCrown = points.areLines && input.size() % 32 == 0}); });
    }
}
