// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Mic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace meltTrack
{

namespace
{

constexpr double gridExponent = 0.6;
constexpr int clumpsForEachColumn = 15;

// Cuts through sorted points: 0, the start of each further part, and the number of points.
using Cuts = std::vector<int>;

struct SortedAxis
{
    explicit SortedAxis(std::span<const double> values) : order(values.size())
    {
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int i) { return values[i]; });
        for (int i = 1; i <= std::ssize(order); ++i)
        {
            if (i == std::ssize(order) || values[order[i]] != values[order[i - 1]])
            {
                betweenValues.push_back(i);
            }
        }
    }

    std::vector<int> order;
    Cuts betweenValues{0};
};

// Those of the allowed cuts that give at most so many parts, of nearly equal size.
Cuts evenCuts(const Cuts& allowed, int parts)
{
    Cuts cuts{0};
    for (std::size_t i = 1; i + 1 < allowed.size(); ++i)
    {
        const double partsLeft = parts + 1 - static_cast<double>(cuts.size());
        const double ideal = (allowed.back() - cuts.back()) / partsLeft;
        if (std::abs(allowed[i + 1] - cuts.back() - ideal) >=
            std::abs(allowed[i] - cuts.back() - ideal))
        {
            cuts.push_back(allowed[i]);
        }
    }
    cuts.push_back(allowed.back());
    return cuts;
}

// A best cut never parts neighbours that lie in one row, and no cut can part equal values.
Cuts clumpCuts(const SortedAxis& axis, const std::vector<int>& rowOf)
{
    constexpr int mixed = -1;
    Cuts cuts;
    int before = mixed;
    for (std::size_t i = 0; i + 1 < axis.betweenValues.size(); ++i)
    {
        const auto first = axis.order.begin() + axis.betweenValues[i];
        const auto last = axis.order.begin() + axis.betweenValues[i + 1];
        const bool isPure =
            std::all_of(first, last, [&](int j) { return rowOf[j] == rowOf[*first]; });
        if (!isPure || rowOf[*first] != before)
        {
            cuts.push_back(axis.betweenValues[i]);
        }
        before = isPure ? rowOf[*first] : mixed;
    }
    cuts.push_back(axis.betweenValues.back());
    return cuts;
}

// How many points of each row lie before each cut.
class RowCounts
{
public:
    RowCounts(const SortedAxis& axis, const Cuts& cuts, const std::vector<int>& rowOf, int rows,
              std::span<const double> nLogN)
        : rows_(rows), counts_(cuts.size() * rows), nLogN_(nLogN)
    {
        for (std::size_t cut = 1; cut < cuts.size(); ++cut)
        {
            std::copy_n(&counts_[(cut - 1) * rows], rows, &counts_[cut * rows]);
            for (int i = cuts[cut - 1]; i < cuts[cut]; ++i)
            {
                ++counts_[cut * rows + rowOf[axis.order[i]]];
            }
        }
    }

    // The entropy of the rows within a column, times its points.
    double entropyBetween(int from, int to) const
    {
        int points = 0;
        double sum = 0;
        for (int row = 0; row < rows_; ++row)
        {
            const int count = counts_[to * rows_ + row] - counts_[from * rows_ + row];
            points += count;
            sum += nLogN_[count];
        }
        return nLogN_[points] - sum;
    }

private:
    int rows_;
    std::vector<int> counts_;
    std::span<const double> nLogN_;
};

// The least entropy that 1, 2, ... columns leave. It adds over columns, so the best columns up to
// a cut extend the best ones up to an earlier cut.
std::vector<double> leastEntropies(const RowCounts& counts, int clumps, int columns)
{
    std::vector<double> least((clumps + 1) * columns);
    for (int to = 1; to <= clumps; ++to)
    {
        double* const own = &least[to * columns];
        std::fill_n(own, columns, counts.entropyBetween(0, to));

        // Only the last cut needs all columns.
        const int needed = to == clumps ? columns : columns - 1;
        for (int from = 1; from < to && needed > 1; ++from)
        {
            const double ofLast = counts.entropyBetween(from, to);
            const double* const before = &least[from * columns];
            for (int more = 1; more < needed; ++more)
            {
                own[more] = std::min(before[more - 1] + ofLast, own[more]);
            }
        }
    }
    return {least.end() - columns, least.end()};
}

// The best score of the grids whose rows are even and whose columns are chosen freely.
double bestScore(const SortedAxis& across, const SortedAxis& up)
{
    const auto points = static_cast<double>(up.order.size());
    const int cells = static_cast<int>(std::max(std::pow(points, gridExponent), 4.0));
    std::vector<int> rowOf(up.order.size());
    std::vector<double> nLogN(rowOf.size() + 1);
    for (int n = 1; n < std::ssize(nLogN); ++n)
    {
        nLogN[n] = n * std::log(n);
    }
    double best = 0;
    for (int wanted = 2; wanted <= cells / 2; ++wanted)
    {
        const Cuts rowCuts = evenCuts(up.betweenValues, wanted);
        const int rows = static_cast<int>(rowCuts.size()) - 1;
        for (int row = 0; row < rows; ++row)
        {
            for (int i = rowCuts[row]; i < rowCuts[row + 1]; ++i)
            {
                rowOf[up.order[i]] = row;
            }
        }
        const int columns = cells / wanted;
        Cuts cuts = clumpCuts(across, rowOf);
        if (std::ssize(cuts) - 1 > clumpsForEachColumn * columns)
        {
            cuts = evenCuts(cuts, clumpsForEachColumn * columns);
        }
        const std::vector<double> left = leastEntropies({across, cuts, rowOf, rows, nLogN},
                                                        static_cast<int>(cuts.size()) - 1, columns);
        for (int used = 2; used <= columns && rows > 1; ++used)
        {
            const double information = (left[0] - left[used - 1]) / points;
            best = std::max(best, information / std::log(std::min(used, rows)));
        }
    }
    return best;
}

} // namespace

double maximalInformation(std::span<const double> x, std::span<const double> y)
{
    if (x.empty())
    {
        return NAN;
    }
    const SortedAxis first(x);
    const SortedAxis second(y);
    return std::max(bestScore(first, second), bestScore(second, first));
}

} // namespace meltTrack
