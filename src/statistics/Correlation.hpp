// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "statistics/Shuffles.hpp"

#include <span>

namespace meltTrack
{

// Each p is the chance of so strong a relation between independent columns.
struct Correlation
{
    // MIC's cost grows about as rows^1.8, so beyond these it takes a seeded sample.
    static constexpr std::size_t mostRowsForMic = 5000;
    static constexpr std::size_t mostRowsToShuffle = 300;

    double pearson;
    double pearsonP; // two-sided, from Student's t
    double mic;
    double micP; // from seeded shuffles, so at least 0.001
};

double pearson(std::span<const double> x, std::span<const double> y);

Correlation correlate(std::span<const double> x, std::span<const double> y, Shuffles& shuffles);

} // namespace meltTrack
