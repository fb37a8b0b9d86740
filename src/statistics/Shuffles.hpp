// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/Random.hpp"

#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace meltTrack
{

// The permutation test of MIC, for any number of threads. MIC sees only ranks, so pairs of columns
// whose ties fall alike, as in all that have none, share one series of seeded shuffles.
class Shuffles
{
public:
    // At least 0.001.
    double chanceOfLargerMic(std::span<const double> x, std::span<const double> y);

private:
    using Ranks = std::vector<double>;

    struct Series
    {
        std::mutex mutex;
        Random random{2};
        std::vector<double> mics;
    };

    std::mutex mutex_;
    std::map<std::pair<Ranks, Ranks>, Series> series_;
};

} // namespace meltTrack
