// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Correlation.hpp"

#include "fit/Random.hpp"
#include "statistics/Distributions.hpp"
#include "statistics/Mic.hpp"

#include <algorithm>
#include <numeric>

namespace meltTrack
{

namespace
{

// Columns of one length keep the same rows.
std::vector<double> sampleOf(std::span<const double> column, std::size_t rows)
{
    std::vector<double> sample(column.begin(), column.end());
    Random(1).shuffle(sample);
    sample.resize(std::min(rows, sample.size()));
    return sample;
}

} // namespace

double pearson(std::span<const double> x, std::span<const double> y)
{
    const double meanX = std::reduce(x.begin(), x.end()) / static_cast<double>(x.size());
    const double meanY = std::reduce(y.begin(), y.end()) / static_cast<double>(y.size());
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::size_t i = 0; i < x.size(); ++i)
    {
        xx += (x[i] - meanX) * (x[i] - meanX);
        xy += (x[i] - meanX) * (y[i] - meanY);
        yy += (y[i] - meanY) * (y[i] - meanY);
    }
    return std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0);
}

Correlation correlate(std::span<const double> x, std::span<const double> y, Shuffles& shuffles)
{
    const double r = pearson(x, y);
    const double degrees = static_cast<double>(x.size()) - 2;
    return {r, chanceOfLargerF(degrees * r * r / (1 - r * r), 1, degrees),
            maximalInformation(sampleOf(x, Correlation::mostRowsForMic),
                               sampleOf(y, Correlation::mostRowsForMic)),
            shuffles.chanceOfLargerMic(sampleOf(x, Correlation::mostRowsToShuffle),
                                       sampleOf(y, Correlation::mostRowsToShuffle))};
}

} // namespace meltTrack
