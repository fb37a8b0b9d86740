// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Shuffles.hpp"

#include "statistics/Mic.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

// Equal values have the rank of the first.
std::vector<double> sortedRanks(std::span<const double> column)
{
    std::vector<double> sorted(column.begin(), column.end());
    std::ranges::sort(sorted);
    std::vector<double> ranks(sorted.size());
    for (std::size_t i = 1; i < ranks.size(); ++i)
    {
        ranks[i] = sorted[i] == sorted[i - 1] ? ranks[i - 1] : static_cast<double>(i);
    }
    return ranks;
}

} // namespace

// Stops as soon as enough shuffles have matched the data to show that p is large.
double Shuffles::chanceOfLargerMic(std::span<const double> x, std::span<const double> y)
{
    constexpr int mostShuffles = 999;
    constexpr int enoughMatches = 50;
    const double observed = maximalInformation(x, y);
    const std::pair ranks{sortedRanks(x), sortedRanks(y)};
    Series& series = [&]() -> Series&
    {
        const std::scoped_lock lock(mutex_);
        return series_[ranks];
    }();

    const std::scoped_lock lock(series.mutex);
    double matches = 0;
    for (int shuffles = 1; shuffles <= mostShuffles; ++shuffles)
    {
        if (shuffles > std::ssize(series.mics))
        {
            Ranks shuffled = ranks.second;
            series.random.shuffle(shuffled);
            series.mics.push_back(maximalInformation(ranks.first, shuffled));
        }
        matches += series.mics[shuffles - 1] >= observed - 1e-12 ? 1 : 0;
        if (matches == enoughMatches)
        {
            return matches / shuffles;
        }
    }
    return (matches + 1) / (mostShuffles + 1);
}

} // namespace meltTrack
