// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "scans/Cloud.hpp"

namespace meltTrack
{

// Either may be empty, and is then looked for under its usual names.
struct PointColumns
{
    std::vector<std::string> coordinates{}; // three, or across and up
    std::string line{};                     // whose value changes from one profile line to the next
};

struct ScannedPoints
{
    Cloud cloud;

    // If so, the points are (across, the line's number from 0, up), line by line.
    bool areLines = false;
};

// A table of points in space or of profile lines, with a header or as bare numbers.
ScannedPoints readPointTable(const Path& file, const PointColumns& columns);

} // namespace meltTrack
