// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/SteadyPool.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace meltTrack
{

namespace
{

constexpr double fewestCellsAcross = 2;

// The samples after one time, up to another. Times are shares of the last sample's.
std::span<const PoolSample> between(std::span<const PoolSample> samples, double from, double to)
{
    const auto after = [&](double share)
    {
        return std::ranges::upper_bound(samples, (share + 1e-6) * samples.back().time, {},
                                        &PoolSample::time);
    };
    const auto end = std::max(after(to), samples.begin() + 1);
    return {std::min(after(from), end - 1), end};
}

PoolSample meanOf(std::span<const PoolSample> stretch)
{
    const auto count = static_cast<double>(stretch.size());
    PoolSample mean{};
    for (const PoolSample& sample : stretch)
    {
        for (std::size_t i = 0; i < mean.sizes.size(); ++i)
        {
            mean.sizes[i] += sample.sizes[i] / count;
        }
        mean.peak += sample.peak / count;
        mean.cellsAcross += sample.cellsAcross / count;
    }
    return mean;
}

// How far a size goes to and fro for each sample, as the beam crosses cells. Growth does not count.
double rippleOf(std::span<const PoolSample> stretch, std::size_t size)
{
    double way = -std::abs(stretch.back().sizes[size] - stretch.front().sizes[size]);
    for (std::size_t i = 1; i < stretch.size(); ++i)
    {
        way += std::abs(stretch[i].sizes[size] - stretch[i - 1].sizes[size]);
    }
    return way / static_cast<double>(stretch.size());
}

SteadyPool judge(std::span<const PoolSample> samples)
{
    const PoolSample last = meanOf(between(samples, 1 - averagedShare, 1));
    const PoolSample before = meanOf(between(samples, 1 - 2 * averagedShare, 1 - averagedShare));
    bool hasSettled = samples.size() > 2;
    for (std::size_t i = 0; i < last.sizes.size(); ++i)
    {
        hasSettled &=
            std::abs(last.sizes[i] - before.sizes[i]) <=
            largestDrift * last.sizes[i] + rippleOf(between(samples, 1 - 2 * averagedShare, 1), i);
    }
    Verdict verdict = last.cellsAcross < fewestCellsAcross ? Verdict::coarse : Verdict::ok;
    verdict = hasSettled ? verdict : Verdict::unsettled;
    return {last.sizes, last.peak, std::ranges::min(last.sizes) > 0 ? verdict : Verdict::unmelted};
}

} // namespace

double SteadyPool::result(std::string_view name) const
{
    if (const auto found = ofSections.find(name); found != ofSections.end())
    {
        return found->second;
    }
    const std::array values{sizes[0], sizes[1], sizes[2], bead.width, bead.height, coolingTime};
    const std::size_t place = std::ranges::find(resultNames, name) - resultNames.begin();
    return place < (ofSections.empty() ? values.size() : sizes.size()) || name == "coolingTime"
               ? values[place]
               : NAN;
}

std::string_view meaningOf(Verdict verdict)
{
    constexpr std::array<std::string_view, verdictNames.size()> meanings{
        "settled",
        "had too few cells across the pool",
        "did not settle",
        "touched the mesh's boundary",
        "did not melt",
        "failed",
        "had a blank setting"};
    return meanings[static_cast<int>(verdict)];
}

SteadyPool steadyPool(std::span<const PoolSample> samples)
{
    if (samples.empty())
    {
        return {};
    }
    // The start of a track may lie at the mesh's edge, so only the last contact counts.
    const auto lastContact =
        std::find_if(samples.rbegin(), samples.rend(), std::mem_fn(&PoolSample::touchesBoundary));
    const bool hasLeftTheMesh = samples.back().sizes[0] == 0;
    if (lastContact == samples.rend() ||
        (!hasLeftTheMesh && lastContact->time < (1 - 2 * averagedShare) * samples.back().time))
    {
        return judge(samples);
    }
    const auto lastClear =
        std::find_if_not(lastContact, samples.rend(), std::mem_fn(&PoolSample::touchesBoundary));
    if (lastClear != samples.rend())
    {
        if (const SteadyPool clear = judge({samples.begin(), lastClear.base()});
            clear.verdict <= Verdict::coarse)
        {
            return clear;
        }
    }
    SteadyPool pool = judge({samples.begin(), lastContact.base()});
    pool.verdict = Verdict::boundary;
    return pool;
}

} // namespace meltTrack
