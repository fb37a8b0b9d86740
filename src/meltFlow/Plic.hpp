// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Cubes.hpp"

namespace meltTrack
{

// The surface within a cell, as a plane. Lengths are in cells, from the cell's centre, and the
// metal lies where normal . x <= offset.
struct Facet
{
    static Facet holding(double fill, const Vec3& normal);

    double fill() const;

    // The metal within a distance of one side of the cell.
    double fillNear(int side, double distance) const;

    Vec3 normal;
    double offset;
};

// Of unit length and towards the gas, from the 27 fills round a cell (Youngs). Zero where they
// show no surface.
Vec3 surfaceNormal(const Cubes& cubes, const std::vector<double>& fill, int cell);

} // namespace meltTrack
