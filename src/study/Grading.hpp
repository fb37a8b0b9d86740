// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <vector>

namespace meltTrack
{

// A stretch of an axis whose cells grow evenly, as in blockMesh's multi-grading.
struct Grading
{
    static Grading even(double length, double cellSize);

    // Cells that grow on from one of a given size, until they cover at least a length.
    static Grading growing(double cellSize, double growth, double length);

    Grading reversed() const { return {length, cells, 1 / ratio}; }

    double length;
    int cells;
    double ratio = 1; // of the last cell to the first
};

std::vector<double> planesOf(double start, const std::vector<Grading>& axis);

} // namespace meltTrack
