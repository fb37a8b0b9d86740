// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Response.hpp"

namespace meltTrack
{

// Two predicted sizes in metres, with log-normal errors that may go together.
struct SizePair
{
    Size first;
    Size second;
    double correlation;
};

// The chance that the first exceeds `ratio` times the second.
double chanceOfRatioAbove(const SizePair& sizes, double ratio);

// The chance that a pool is longer than `ratio` times the root of its width times its depth, which
// is the diameter of a cylinder of its section. The correlations are the length's with each.
double chanceOfBalling(const Size& length, const SizePair& section,
                       std::array<double, 2> correlations, double ratio);

// The chance that half-elliptic tracks leave a gap: (hatch / width)² + (layer / depth)² > 1. The
// pair is width and depth, and `addedDepth` is what the pool reaches above its depth's datum.
double chanceOfLackOfFusion(const SizePair& sizes, double hatch, double layer,
                            double addedDepth = 0);

} // namespace meltTrack
