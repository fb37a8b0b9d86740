// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/CaseTemplate.hpp"
#include "thermal/Geometry.hpp"
#include "wall/Layout.hpp"

namespace meltTrack
{

// What a wall is built on. Lengths are in metres.
struct WallSite
{
    double length;
    std::optional<Vec3> plate; // its sizes; by default it reaches 30 mm beyond the wall
    std::optional<double> clampH;
    std::optional<double> interpassTemperature;
    double initialTemperature;
};

// Seconds of a build.
struct WallTimes
{
    double depositing;
    double dwelling;
};

// Writes a case that builds the wall with the one source of `properties`, whose path it replaces.
WallTimes writeWallCase(const Path& folder, const Entries& properties, const Layout& layout,
                        const WallSite& site);

} // namespace meltTrack
