// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Source.hpp"

#include "io/Entries.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace meltTrack
{

namespace
{

void readPath(const Entries& path, Source& source)
{
    path.allowOnly({"start", "direction", "duration"});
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
}

Bead readBead(const Entries& bead, double ambient)
{
    bead.allowOnly({"shape", "width", "height", "temperature"});
    if (bead.has("shape") && bead.word("shape") != "box")
    {
        bead.reject("shape", fmt::format("{} is unknown; known shapes: box", bead.word("shape")));
    }
    return {bead.number("width", Range::positive), bead.number("height", Range::positive),
            bead.numberOr("temperature", ambient, Range::positive)};
}

} // namespace

Source Source::read(const std::string& name, const Entries& entries, double ambient)
{
    entries.allowOnly(
        {"type", "power", "absorptivity", "radius", "depth", "speed", "path", "bead"});
    Source source;
    source.name = name;
    source.shape = BeamShape::find(entries.word("type"));
    if (source.shape == nullptr)
    {
        entries.reject("type", fmt::format("{} is unknown; known types: {}", entries.word("type"),
                                           fmt::join(BeamShape::types(), ", ")));
    }
    source.power = entries.number("power", Range::notNegative);
    source.absorptivity = entries.number("absorptivity", Range::fraction);
    source.radius = entries.number("radius", Range::positive);
    source.depth = entries.word("type") == "ellipsoid"
                       ? entries.number("depth", Range::notNegative)
                       : entries.numberOr("depth", 0, Range::notNegative);
    source.speed = entries.number("speed", Range::notNegative);
    readPath(entries.section("path"), source);
    if (entries.has("bead"))
    {
        source.bead = readBead(entries.section("bead"), ambient);
    }
    return source;
}

bool Source::liesIn(const Plane& plane) const
{
    const auto isOn = [&](const Vec3& point)
    { return std::abs(point[plane.axis] - plane.position) < 1e-5 * radius; };
    return plane.axis != vertical && isOn(start) && isOn(position(duration));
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
