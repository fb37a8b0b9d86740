// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Source.hpp"

#include "thermal/Arc.hpp"
#include "thermal/Material.hpp"
#include "thermal/beads/Spreading.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace meltTrack
{

namespace
{

void readStraightPath(const Entries& entries, Source& source)
{
    const Entries path = entries.section("path");
    allowPathKeys(path, {"start", "direction", "duration", "file", "raster"});
    source.power = ratedPower(entries, Range::notNegative);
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

// Zero unless it is the same wherever the beam is on.
double steadySpeed(const Scan& scan)
{
    const auto isSlower = [&](const Stroke& stroke)
    {
        return distance(stroke.from, stroke.to) <
               0.99 * scan.topSpeed() * (stroke.endTime - stroke.startTime);
    };
    return std::ranges::any_of(scan.strokes(), isSlower) ? 0 : scan.topSpeed();
}

Scan straightScan(const Entries& entries, const Source& source)
{
    if (source.power == 0)
    {
        entries.reject("path", "never turns the beam on");
    }
    Scan scan;
    scan.readFrom("sources/" + source.name + "/path");
    scan.jumpTo(source.start);
    scan.travelTo(source.position(source.duration), source.duration, source.power, source.power);
    return scan;
}

void follow(Source& source, Scan scan)
{
    source.scan = std::make_shared<Scan>(std::move(scan));
    source.power = source.scan->topPower();
    source.speed = source.scan->topSpeed();
    source.start = source.scan->strokes().front().from;
    source.duration = source.scan->strokes().back().endTime;
}

// An arc melts its wire, and has that much less for the surface, so the source may change.
Bead readBead(const Entries& entries, Source& source, const SourceDefaults& defaults)
{
    const Entries section = entries.section("bead");
    const Material& feedstock = *defaults.feedstock;
    Feed feed = Feed::read(section, feedstock.densityAt(defaults.ambient), defaults.ambient);
    const auto heatToWarm = [&](double from, double to)
    { return feed.volumeRate * (feedstock.enthalpyAt(to) - feedstock.enthalpyAt(from)); };
    if (entries.has("arc") && feed.volumeRate > 0)
    {
        const Arc arc = Arc::read(entries);
        const double drops = arc.dropTemperature.value_or(feedstock.liquidus());
        source.absorptivity = arc.shareOnSurface(entries, heatToWarm(feed.temperature, drops));
        feed.temperature = drops;
    }
    const double speed = source.scan ? steadySpeed(*source.scan) : source.speed;
    const auto meltedWidth = [&]
    {
        const double forFeed = heatToWarm(feed.temperature, feedstock.liquidus());
        if (forFeed >= source.absorbedPower())
        {
            entries.reject("bead", fmt::format("takes {:.4g} W to melt, and the source gives only "
                                               "{:.4g} W. Is the feed in SI units?",
                                               forFeed, source.absorbedPower()));
        }
        const Material& plate = *defaults.material;
        return heatedWidth({source.absorbedPower() - forFeed, speed, source.radius, source.depth,
                            plate.meanDiffusivity(defaults.ambient, plate.solidus())},
                           plate.potentialAt(plate.solidus()) -
                               plate.potentialAt(defaults.ambient));
    };
    return Bead::read(section, feed, speed, meltedWidth);
}

} // namespace

Source Source::read(const std::string& name, const Entries& entries, const SourceDefaults& defaults)
{
    Source source;
    source.name = name;
    source.shape = BeamShape::read(entries, {"type", "power", "absorptivity", "radius", "depth",
                                             "speed", "path", "bead", "keyhole", "arc"});
    source.absorptivity = entries.has("arc") ? Arc::read(entries).efficiency
                                             : entries.number("absorptivity", Range::fraction);
    source.radius = entries.number("radius", Range::positive);
    source.depth = entries.numberOr("depth", 0, Range::notNegative);
    if (entries.has("keyhole"))
    {
        source.keyhole = Keyhole::read(entries.section("keyhole"), source.absorptivity,
                                       *defaults.material, defaults.ambient);
    }

    const Entries path = entries.section("path");
    path.has("file") || path.has("format") || path.has("raster")
        ? follow(source, readScan(entries))
        : readStraightPath(entries, source);
    double layerHeight = defaults.powderThickness;
    if (entries.has("bead"))
    {
        source.bead = readBead(entries, source, defaults);
        layerHeight = source.bead->area() / source.bead->width;
    }
    if (path.has("layers") || path.has("offset"))
    {
        follow(source, stackLayers(path, source.scan ? *source.scan : straightScan(entries, source),
                                   layerHeight));
    }
    if (source.scan && source.bead)
    {
        source.strokeTree = std::make_shared<StrokeTree>(source.scan->strokes());
    }
    return source;
}

double Source::nextOn(double time) const
{
    if (time >= duration)
    {
        return std::numeric_limits<double>::max();
    }
    return scan ? std::max(time, scan->during(time, duration).front().startTime) : time;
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

} // namespace meltTrack
