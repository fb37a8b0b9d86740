// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/solver/Matter.hpp"

namespace meltTrack
{

// Brings u in line with H at the end of a tile's step.
class Conversions
{
public:
    struct Summary
    {
        double hottest = 0;       // K
        double largestChange = 0; // K; a bound, not the exact figure
    };

    explicit Conversions(Matter& matter);

    // After a cell of an own tile has changed its substance.
    void regroup(int tile);

    Summary convert(int tile);

    // Lets H count towards the peaks, if they are recorded.
    void raisePeaks(int tile);

private:
    // Whole rows. Those of one material go by vectors, and `none` marks the others.
    struct Group
    {
        Slot first;
        int count;
        Substance substance;
    };

    Summary convertMixed(const Group& group);

    Matter* matter_;
    std::vector<boost::container::small_vector<Group, 1>> groups_;
};

} // namespace meltTrack
