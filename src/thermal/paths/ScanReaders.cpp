// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/paths/ScanReaders.hpp"

#include "io/Error.hpp"
#include "io/UntrappedOverflow.hpp"

#include <fmt/ranges.h>

#include <map>
#include <ranges>

namespace meltTrack
{

namespace
{

using Reader = std::function<Scan(const Entries&)>;

Reader rowsOf(const RowFormat& format)
{
    return [format](const Entries& source) { return readRows(source, format); };
}

Scan readFile(const Entries& source)
{
    const std::map<std::string, Reader> readers{
        {"additiveFoam", rowsOf({.metresPerUnit = 1, .holdsWatts = true, .startsWithJump = false})},
        {"finch", rowsOf({.metresPerUnit = 1, .holdsWatts = true, .startsWithJump = false})},
        {"threeDThesis",
         rowsOf({.metresPerUnit = 1e-3, .holdsWatts = false, .startsWithJump = false})},
        {"adamantine", rowsOf({.metresPerUnit = 1, .holdsWatts = false, .startsWithJump = true})},
        {"laserbeamFoam", readTimeTables},
        {"gcode", readGcode}};
    const Entries path = source.section("path");
    const auto reader = readers.find(path.word("format"));
    if (reader == readers.end())
    {
        path.reject("format", fmt::format("{} is unknown; known formats: {}", path.word("format"),
                                          fmt::join(readers | std::views::keys, ", ")));
    }
    return reader->second(source);
}

} // namespace

Scan readScan(const Entries& source)
{
    const UntrappedOverflow whileReading;
    const Entries path = source.section("path");
    Scan scan = path.has("raster") ? readRaster(path, source.number("speed", Range::positive),
                                                ratedPower(source, Range::positive), 0)
                                   : readFile(source);
    if (scan.strokes().empty())
    {
        source.reject("path", "never turns the beam on");
    }
    // A thousandth of any real path is far smaller than its beam.
    const double span = std::max(scan.bounds().width(0), scan.bounds().width(1));
    if (scan.topSpeed() > 0 && span < source.number("radius", Range::positive) / 4)
    {
        fail("{}: the whole path spans {:g} m, and the beam's radius is {:g} m: is the file in "
             "metres, and its format in millimetres?",
             scan.whereFarthest(), span, source.number("radius"));
    }
    return scan;
}

void allowPathKeys(const Entries& path, std::vector<std::string_view> keys)
{
    keys.insert(keys.end(), {"layers", "offset"});
    path.allowOnly(keys);
}

void forEachLine(const std::string& file,
                 const std::function<bool(std::string_view, std::size_t)>& visit,
                 std::uintmax_t limitInMegabytes)
{
    const std::string text = readLines(file, mostStrokes, limitInMegabytes);
    std::string_view rest = text;
    for (std::size_t number = 1; !rest.empty(); ++number)
    {
        const auto end = std::ranges::find_if(rest, [](char letter)
                                              { return letter == '\n' || letter == '\r'; });
        const std::string_view line(rest.begin(), end);
        if (!visit(line, number))
        {
            return;
        }
        rest.remove_prefix(line.size());
        rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
    }
}

} // namespace meltTrack
