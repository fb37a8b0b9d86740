// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/CorrelationSection.hpp"

#include "io/Parallel.hpp"
#include "io/Progress.hpp"
#include "statistics/Correlation.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

namespace meltTrack
{

namespace
{

struct Pair
{
    std::size_t first;
    std::size_t second;
    std::size_t rows = 0;
    Correlation found{};
};

void correlateKnownRows(Pair& pair, const std::vector<double>& x, const std::vector<double>& y,
                        Shuffles& shuffles)
{
    const RowNumbers known =
        rowsWhere(x.size(), [&](std::size_t i) { return !std::isnan(x[i] + y[i]); });
    pair.rows = known.size();
    pair.found = correlate(picked(x, known), picked(y, known), shuffles);
}

} // namespace

NamedRows addCorrelationSection(Page& page, const Dataset& data)
{
    const std::size_t inputs = data.inputNames.size();
    Names names = data.inputNames;
    names.insert(names.end(), data.outputNames.begin(), data.outputNames.end());
    const auto column = [&](std::size_t i)
    { return i < inputs ? columnOf(data.inputs, i) : columnOf(data.outputs, i - inputs); };
    std::vector<Pair> pairs;
    for (std::size_t second = 0; second < names.size(); ++second)
    {
        for (std::size_t first = 0; first < second; ++first)
        {
            pairs.push_back({first, second});
        }
    }
    std::ranges::stable_partition(pairs, [&](const Pair& pair)
                                  { return pair.first < inputs && pair.second >= inputs; });

    Shuffles shuffles;
    Progress progress("Correlations");
    std::atomic<int> done = 0;
    onAllCores(pairs.size(),
               [&](int i)
               {
                   correlateKnownRows(pairs[i], column(pairs[i].first), column(pairs[i].second),
                                      shuffles);
                   progress.update(++done / static_cast<double>(pairs.size()));
               });

    NamedRows rows({"first", "second", "rows", "pearson", "pearsonP", "mic", "micP"});
    TextRows table{{"Column", "Against", "Rows", "Pearson's r", "p", "MIC", "p"}};
    for (const auto& [first, second, count, found] : pairs)
    {
        rows.add(
            names[first], names[second],
            {static_cast<double>(count), found.pearson, found.pearsonP, found.mic, found.micP});
        table.push_back({names[first], names[second], std::to_string(count),
                         fixed(found.pearson, 5), significance(found.pearsonP), fixed(found.mic, 5),
                         significance(found.micP)});
    }
    page.section("Correlations");
    page.paragraph("Pearson's r measures a straight-line relation. The maximal information "
                   "coefficient (MIC) measures any relation, from 0 to 1, but is well above 0 by "
                   "chance in a small table; its p comes from up to 999 shuffles. Both tests take "
                   "the rows as independent, so replicates make p too small.");
    if (data.rowCount() > Correlation::mostRowsToShuffle)
    {
        page.paragraph(
            fmt::format("MIC uses a random sample of at most {} rows, and its p one of {}.",
                        Correlation::mostRowsForMic, Correlation::mostRowsToShuffle));
    }
    page.table(table);
    return rows;
}

} // namespace meltTrack
