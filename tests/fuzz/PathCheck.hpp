// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fuzz/Harness.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace meltTrack
{

// Reads a path and stacks a short one twice. What is accepted must be finite and in order of time.
inline void checkPath(Json path)
{
    path["layers"] = {{"count", 2}, {"height", 1e-4}, {"alternate", true}};
    const Entries source({{"power", 200}, {"speed", 1}, {"radius", 1e-3}, {"path", path}}, "case");
    Scan scan;
    if (isAccepted([&] { scan = readScan(source); }) && scan.strokes().size() < 1000)
    {
        isAccepted([&] { scan = stackLayers(source.section("path"), scan, 0); });
    }
    double time = 0;
    for (const Stroke& stroke : scan.strokes())
    {
        require(time <= stroke.startTime && stroke.startTime < stroke.endTime, "time runs on");
        time = stroke.endTime;
        require(std::isfinite(time + stroke.startPower + stroke.endPower + stroke.heading[0] +
                              distance(stroke.from, stroke.to)),
                "a stroke is finite");
    }
}

} // namespace meltTrack
