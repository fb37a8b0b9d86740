// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Coding.hpp"

#include "io/Error.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace meltTrack
{

namespace
{

using Run = std::vector<double>;

std::size_t factorsOffCentre(const Run& run, const Run& centre)
{
    std::size_t count = 0;
    for (std::size_t i = 0; i < run.size(); ++i)
    {
        count += run[i] == centre[i] ? 0 : 1;
    }
    return count;
}

// The commonest level on one side of the centre; of equally common ones, the outermost.
double commonestLevel(const Runs& runs, std::size_t factor, double centre, double side)
{
    std::map<double, int, std::greater<>> counts;
    for (const Run& run : runs)
    {
        if (side * (run[factor] - centre) > 0)
        {
            ++counts[side * run[factor]];
        }
    }
    const auto most =
        std::ranges::max_element(counts, {}, [](auto& count) { return count.second; });
    return most == counts.end() ? centre : side * most->first;
}

// A central composite design is corners, a centre, and runs that move one factor from it. A few
// other settings, such as confirmation runs, may have been added.
void codeAtCorners(std::vector<Factor>& factors, const std::set<Run>& settings, const Run& centre)
{
    Runs offAxes;
    std::ranges::copy_if(settings, std::back_inserter(offAxes),
                         [&](const Run& run) { return factorsOffCentre(run, centre) > 1; });
    std::vector<Factor> atCorners = factors;
    std::vector<bool> isCorner(offAxes.size(), true);
    for (std::size_t i = 0; i < factors.size(); ++i)
    {
        const double low = atCorners[i].low = commonestLevel(offAxes, i, centre[i], -1);
        const double high = atCorners[i].high = commonestLevel(offAxes, i, centre[i], 1);
        if (low == centre[i] || high == centre[i])
        {
            return;
        }
        for (std::size_t run = 0; run < offAxes.size(); ++run)
        {
            isCorner[run] = isCorner[run] && (offAxes[run][i] == low || offAxes[run][i] == high);
        }
    }
    const auto corners = std::count(isCorner.begin(), isCorner.end(), true);
    if (corners >= 4 && 3 * corners >= 2 * std::ssize(offAxes))
    {
        factors = atCorners;
    }
}

} // namespace

std::vector<Factor> codeFactors(const std::vector<std::string>& names, const Runs& runs)
{
    const std::set<Run> settings(runs.begin(), runs.end());
    std::vector<Factor> factors;
    Run centre;
    for (std::size_t i = 0; i < names.size(); ++i)
    {
        std::vector<double> levels(settings.size());
        std::ranges::transform(settings, levels.begin(), [&](const Run& run) { return run[i]; });
        std::ranges::sort(levels);
        if (levels.empty() || levels.front() == levels.back())
        {
            fail("the input {} is constant; leave it out", names[i]);
        }
        factors.push_back({names[i], levels.front(), levels.back()});
        centre.push_back(levels[levels.size() / 2]);
    }
    codeAtCorners(factors, settings, centre);
    return factors;
}

} // namespace meltTrack
