// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

// Exact at multiples of 90 degrees, so that such tracks lie along the mesh.
Vec3 headingAt(double degrees)
{
    const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const auto clean = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
    return {clean(std::cos(angle)), clean(std::sin(angle)), 0};
}

} // namespace

Scan readRaster(const Entries& path, double speed, double power, double turn)
{
    allowPathKeys(path, {"raster"});
    const Entries raster = path.section("raster");
    raster.allowOnly({"corner", "size", "hatch", "angle", "dwell", "pattern"});
    const std::vector<double> corner = raster.numbers("corner", 3);
    const std::vector<double> size = raster.numbers("size", 2);
    if (size[0] <= 0 || size[1] <= 0)
    {
        raster.reject("size", "must be above zero along x and y");
    }
    const bool isSerpentine = raster.choice("pattern", {"serpentine", "oneWay"}) == 0;
    const double hatch = raster.number("hatch", Range::positive);
    const double dwell = raster.numberOr("dwell", 0, Range::notNegative);
    const auto [alongX, alongY, level] = headingAt(raster.numberOr("angle", 0) + turn);

    // Tracks are centred on the rectangle, and one that lies on its edge counts.
    const double slack = 1e-9 * hatch;
    const Box area{{corner[0] - slack, corner[1] - slack, corner[2]},
                   {corner[0] + size[0] + slack, corner[1] + size[1] + slack, corner[2]}};
    const double gaps =
        std::floor((size[0] * std::abs(alongY) + size[1] * std::abs(alongX) + slack) / hatch);
    constexpr double mostTracks = 1e6;
    if (!(gaps < mostTracks))
    {
        raster.reject("hatch", fmt::format("gives {:g} tracks, above the limit of {:g}", gaps + 1,
                                           mostTracks));
    }

    Scan scan;
    scan.readFrom("the raster");
    const Vec3 centre = area.centre();
    for (int track = 0; track <= static_cast<int>(gaps); ++track)
    {
        const double across = (track - gaps / 2) * hatch;
        const auto at = [&](double along) -> Vec3
        {
            return {centre[0] + along * alongX - across * alongY,
                    centre[1] + along * alongY + across * alongX, centre[2]};
        };
        const double reach = (isSerpentine && track % 2 == 1 ? -1 : 1) * (size[0] + size[1]);
        if (const auto shares = sharesOver(area, at(-reach), at(reach)))
        {
            scan.jumpTo(between(at(-reach), at(reach), (*shares)[0]));
            scan.lineTo(between(at(-reach), at(reach), (*shares)[1]), speed, power);
            scan.dwell(dwell, 0);
        }
    }
    return scan;
}

} // namespace meltTrack
