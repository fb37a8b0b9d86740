// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Lines.hpp"
#include "thermal/Arc.hpp"
#include "thermal/paths/Scan.hpp"

#include <functional>

namespace meltTrack
{

constexpr std::size_t mostStrokes = 20'000'000;

// The scan of a source whose `path` has a `file` or a `raster`. The beam is on at some time.
Scan readScan(const Entries& source);

// A path's `layers` and `offset`, applied to its first layer. A `usualHeight` of 0 is none.
Scan stackLayers(const Entries& path, const Scan& first, double usualHeight);

// A path's `raster`, turned further by some degrees.
Scan readRaster(const Entries& path, double speed, double power, double turn);

// Fails on any key of a path but these and the ones that every path may have.
void allowPathKeys(const Entries& path, std::vector<std::string_view> keys);

// The readers of files take a source's entries, of which they use `path`, and `power` and `speed`
// unless the file has its own.
Scan readGcode(const Entries& source);
Scan readTimeTables(const Entries& source);

// Rows of `mode x y z power param`.
struct RowFormat
{
    double metresPerUnit;
    bool holdsWatts;     // or else a multiplier of the source's power
    bool startsWithJump; // or else at the origin
};
Scan readRows(const Entries& source, const RowFormat& format);

// Calls visit(line, number) for each line of a path file until it returns false.
void forEachLine(const std::string& file,
                 const std::function<bool(std::string_view, std::size_t)>& visit,
                 std::uintmax_t limitInMegabytes = largestTextInMegabytes);

} // namespace meltTrack
