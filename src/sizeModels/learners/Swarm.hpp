// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/Random.hpp"

#include <functional>

namespace meltTrack
{

struct SwarmResult
{
    std::vector<float> best;
    std::vector<double> history; // the best fitness after each generation
};

// Looks for the least fitness with 40 particles over 100 generations. Their inertia falls from 0.9
// to 0.3, both pulls are 2, and they start within ±1.
SwarmResult flySwarm(const std::function<double(const std::vector<float>&)>& fitness,
                     std::size_t dimensions, Random& random);

} // namespace meltTrack
