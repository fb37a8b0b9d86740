// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Kernel.hpp"
#include "thermal/Part.hpp"

namespace meltTrack
{

// Conduction between the cells of the plate, in the form that the kernel takes.
class PlateRuns
{
public:
    explicit PlateRuns(const Part& part);
    PlateRuns(const PlateRuns&) = delete;
    PlateRuns& operator=(const PlateRuns&) = delete;

    std::span<const Run> runs() const { return runs_; }

private:
    std::array<std::vector<double>, 2> xWeights_;
    std::vector<double> noWeights_;
    std::vector<Run> runs_;
};

// The weight of one side of a full cell that has a neighbour there; zero at the grid's ends.
double faceWeight(const Grid& grid, const Cell& cell, int side);

} // namespace meltTrack
