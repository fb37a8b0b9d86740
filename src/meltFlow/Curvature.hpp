// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Cubes.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace meltTrack
{

// The sum of the surface's principal curvatures, per cell width. It is positive for a drop.
class Curvature
{
public:
    // It refers to both arguments.
    Curvature(const Cubes& cubes, const std::vector<double>& fill) : cubes_(&cubes), fill_(&fill) {}

    // Whenever the fills have changed.
    void forget() { known_.clear(); }

    // Where the surface passes between two neighbours.
    double between(int wet, int dry);

private:
    double at(int cell);

    const Cubes* cubes_;
    const std::vector<double>* fill_;
    boost::unordered_flat_map<int, double> known_;
};

} // namespace meltTrack
