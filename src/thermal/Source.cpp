// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Source.hpp"

#include "thermal/paths/ScanReaders.hpp"

#include <fmt/format.h>

#include <cmath>

namespace meltTrack
{

namespace
{

void readStraightPath(const Entries& entries, Source& source)
{
    const Entries path = entries.section("path");
    path.allowOnly({"start", "direction", "duration", "file", "raster"});
    source.power = entries.number("power", Range::notNegative);
    source.speed = entries.number("speed", Range::notNegative);
    std::ranges::copy(path.numbers("start", 3), source.start.begin());
    const std::vector<double> direction = path.numbers("direction", 3);
    const double length = std::hypot(direction[0], direction[1]);
    if (length == 0 || direction[vertical] != 0)
    {
        path.reject("direction",
                    "must lie in the x-y plane and not be zero; the beam points down z");
    }
    source.direction = {direction[0] / length, direction[1] / length, 0};
    source.duration = path.number("duration", Range::positive);
    if (auto turned = source.shape->turnedTo(source.direction))
    {
        source.shape = std::move(turned);
    }
}

void readScanPath(const Entries& entries, Source& source)
{
    if (entries.has("bead"))
    {
        entries.reject("bead", "needs a straight path, with start, direction and duration");
    }
    source.scan = std::make_shared<Scan>(readScan(entries));
    source.power = source.scan->topPower();
    source.speed = source.scan->topSpeed();
    source.start = source.scan->strokes().front().from;
    source.duration = source.scan->strokes().back().endTime;
}

Bead readBead(const Entries& bead, double ambient)
{
    bead.allowOnly({"shape", "width", "height", "temperature"});
    if (bead.has("shape") && bead.word("shape") != "box")
    {
        bead.reject("shape", fmt::format("{} is unknown; known shapes: box", bead.word("shape")));
    }
    return {bead.number("width", Range::positive), bead.number("height", Range::positive),
            bead.numberOr("temperature", ambient, Range::kelvin)};
}

} // namespace

Source Source::read(const std::string& name, const Entries& entries, double ambient)
{
    Source source;
    source.name = name;
    source.shape = BeamShape::read(
        entries, {"type", "power", "absorptivity", "radius", "depth", "speed", "path", "bead"});
    source.absorptivity = entries.number("absorptivity", Range::fraction);
    source.radius = entries.number("radius", Range::positive);
    source.depth = entries.numberOr("depth", 0, Range::notNegative);
    const Entries path = entries.section("path");
    (path.has("file") || path.has("format") || path.has("raster")
         ? readScanPath
         : readStraightPath)(entries, source);
    if (entries.has("bead"))
    {
        source.bead = readBead(entries.section("bead"), ambient);
    }
    return source;
}

Stroke Source::stroke(double time) const
{
    return scan ? scan->latest(time)
                : Stroke{0,     duration, start,    fromTrack({speed * duration, 0, 0}),
                         power, power,    direction};
}

Box Source::bounds() const
{
    if (scan)
    {
        return scan->bounds();
    }
    const Vec3 end = position(duration);
    return {{std::min(start[0], end[0]), std::min(start[1], end[1]), start[2]},
            {std::max(start[0], end[0]), std::max(start[1], end[1]), start[2]}};
}

bool Source::liesIn(const Plane& plane) const
{
    const auto isOn = [&](const Vec3& point)
    { return std::abs(point[plane.axis] - plane.position) < 1e-5 * radius; };
    return plane.axis != vertical && isOn(bounds().low) && isOn(bounds().high);
}

double Source::depthShare(double columnBottom, double columnTop, double from, double to) const
{
    const auto above = [&](double height)
    {
        const double distance = columnTop - std::max(height, columnBottom);
        if (distance <= 0)
        {
            return 0.0;
        }
        return depth == 0 ? 1.0 : shape->absorbedWithin(distance / depth);
    };
    return (above(from) - above(to)) / above(columnBottom);
}

} // namespace meltTrack
