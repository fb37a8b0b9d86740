// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Cubes.hpp"

namespace meltTrack
{

// The sum of both principal curvatures, per cell width, of the surface next to a wet cell. It is
// positive for a drop.
double curvatureAt(const Cubes& cubes, const std::vector<double>& fill, int cell,
                   const Vec3& normal);

} // namespace meltTrack
