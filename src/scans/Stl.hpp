// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "scans/Cloud.hpp"

namespace meltTrack
{

using Triangle = std::array<std::array<float, 3>, 3>;

// ASCII or binary, whatever the header says.
std::vector<Triangle> readStl(const Path& file);

// What a scanner measured.
Cloud cornerPoints(const std::vector<Triangle>& triangles);

// Points spread over the triangles that are too long for their corners to show the surface.
Cloud pointsOnLongTriangles(const std::vector<Triangle>& triangles);

} // namespace meltTrack
