// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/solver/Schedule.hpp"

namespace meltTrack
{

// How long each of a rank's own cells takes to cool from one temperature to another.
class Cooling
{
public:
    // Over the metal that has finished cooling. Times are 0 if there is none.
    struct Summary
    {
        double mean;
        double shortest;
        double longest;
        double volume; // in the mesh
    };

    Cooling(const Matter& matter, double upper, double lower, double time);

    // Whenever all tiles are in step. The function bounds a tile's temperatures.
    void watch(const std::function<double(int)>& hottestIn, double time);

    // Since the call before, on all ranks.
    Summary summarise();

    TiledField<double> duration; // of the last cooling; 0 before the first
    TiledField<double> start;    // of one that is under way; else 0

private:
    void follow(Slot slot, double time);

    const Matter* matter_;
    std::array<double, 2> limits_; // K: the upper, then the lower
    double lastTime_;
    TiledField<float> lastTemperature_;
    std::vector<bool> wasHot_; // by tile
    std::vector<Slot> finished_;
};

} // namespace meltTrack
