// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Stl.hpp"

#include <string>

namespace meltTrack
{

// A bead with a hump at its start and a taper at its end, on a plate, as a grid of points. It has
// its own formulas for the shapes, so that it checks the solver's.
struct SimulatedScan
{
    double heightAt(double across, double along) const;
    Cloud points() const;
    std::vector<Triangle> triangles() const;

    std::string shape = "parabola";
    double width = 8;
    double height = 2.5;
    double length = 60;
    double plateWidth = 24;
    double plateLength = 80;
    int columns = 120;
    int rows = 100;
    double noise = 0.01; // in each coordinate, as a share of the height
    double wander = 0;   // of the bead's centre
    double warp = 0;     // of the plate's edge above its middle
    double strayShare = 0;
    std::array<double, 3> turns{}; // about z, x and z again
    std::uint64_t seed = 1;
};

std::string binaryStl(const std::vector<Triangle>& triangles, std::string header = "");
std::string asciiStl(const std::vector<Triangle>& triangles);

} // namespace meltTrack
