// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "io/UntrappedOverflow.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// Adds a layer's strokes to the end of a scan, moved by an offset.
void append(Scan& scan, const Scan& layer, const Vec3& offset, bool isReversed)
{
    const auto moved = [&](const Vec3& point) -> Vec3
    { return {point[0] + offset[0], point[1] + offset[1], point[2] + offset[2]}; };
    const std::vector<Stroke>& strokes = layer.strokes();
    for (std::size_t n = 0; n < strokes.size(); ++n)
    {
        const std::size_t i = isReversed ? strokes.size() - 1 - n : n;
        Stroke stroke = strokes[i];
        double pause = strokes.front().startTime;
        if (n > 0)
        {
            pause = isReversed ? strokes[i + 1].startTime - stroke.endTime
                               : stroke.startTime - strokes[i - 1].endTime;
        }
        if (isReversed)
        {
            std::swap(stroke.from, stroke.to);
            std::swap(stroke.startPower, stroke.endPower);
        }
        scan.dwell(pause, 0);
        scan.jumpTo(moved(stroke.from));
        scan.travelTo(moved(stroke.to), stroke.endTime - stroke.startTime, stroke.startPower,
                      stroke.endPower);
    }
    scan.dwell(layer.endTime() - (strokes.empty() ? 0 : strokes.back().endTime), 0);
}

// A raster has the most tracks when they cross its diagonal.
double mostTracksOf(const Entries& raster)
{
    const std::vector<double> size = raster.numbers("size", 2);
    return std::floor(std::hypot(size[0], size[1]) / raster.number("hatch")) + 1;
}

} // namespace

Scan stackLayers(const Entries& path, const Scan& first, double usualHeight)
{
    const UntrappedOverflow whileReading;
    Vec3 offset{};
    if (path.has("offset"))
    {
        std::ranges::copy(path.numbers("offset", 3), offset.begin());
    }
    Scan scan;
    scan.readFrom(first.whereFarthest());
    if (!path.has("layers"))
    {
        append(scan, first, offset, false);
        return scan;
    }

    const Entries layers = path.section("layers");
    layers.allowOnly({"count", "height", "dwell", "alternate", "rotation"});
    layers.number("count");
    const int count = layers.integerOr("count", 1, 1, 100'000);
    const double height = usualHeight > 0 ? layers.numberOr("height", usualHeight, Range::positive)
                                          : layers.number("height", Range::positive);
    const double dwell = layers.numberOr("dwell", 0, Range::notNegative);
    const double rotation = layers.numberOr("rotation", 0);
    const bool alternates = layers.flagOr("alternate", false);
    if (rotation != 0 && !path.has("raster"))
    {
        layers.reject("rotation", "is for a raster only");
    }
    const double strokes = count * (rotation == 0 ? static_cast<double>(first.strokes().size())
                                                  : mostTracksOf(path.section("raster")));
    if (strokes > mostStrokes)
    {
        layers.reject("count", fmt::format("gives {:g} strokes, above the limit of {}", strokes,
                                           mostStrokes));
    }
    for (int layer = 0; layer < count; ++layer)
    {
        const Vec3 raised{offset[0], offset[1], offset[2] + layer * height};
        const bool isReversed = alternates && layer % 2 == 1;
        rotation == 0
            ? append(scan, first, raised, isReversed)
            : append(scan, readRaster(path, first.topSpeed(), first.topPower(), layer * rotation),
                     raised, isReversed);
        scan.dwell(dwell, 0);
    }
    return scan;
}

} // namespace meltTrack
