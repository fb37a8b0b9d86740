// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/SweepDesign.hpp"

#include "fit/Designs.hpp"
#include "fit/Random.hpp"
#include "study/Study.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace meltTrack
{

namespace
{

enum class Kind
{
    grid,
    oneAtATime,
    latinHypercube,
    boxBehnken,
    centralComposite
};

struct Factor
{
    NumberColumn column;
    std::vector<double> levels; // the ends of its range, unless the design steps through levels
    double base;
};

void readValues(const Entries& given, Factor& factor)
{
    const Json& values = given.json()["values"];
    if (given.has("range") || given.has("levels") || !values.is_array() || values.empty())
    {
        given.reject("values", "must be a list in ( ), and stands instead of range and levels");
    }
    if (values.front().is_string())
    {
        factor.column.words = given.words("values");
        factor.levels.resize(values.size());
        std::iota(factor.levels.begin(), factor.levels.end(), 0);
        return;
    }
    factor.levels = given.numbers("values", values.size());
}

Factor readFactor(const std::string& name, const Entries& given, Kind kind)
{
    Factor factor{{name, {}}, {}, 0};
    const bool hasLevels = kind == Kind::grid || kind == Kind::oneAtATime;
    for (const auto& [key, applies] : {std::pair{"values", hasLevels},
                                       {"levels", hasLevels},
                                       {"base", kind == Kind::oneAtATime}})
    {
        if (given.has(key) && !applies)
        {
            given.reject(key, "does not apply to this design");
        }
    }
    if (given.has("values"))
    {
        readValues(given, factor);
    }
    else
    {
        const std::array range = given.interval("range");
        const int count = hasLevels ? given.integerOr("levels", 5, 2, mostSweepRows) : 2;
        for (int i = 0; i < count; ++i)
        {
            factor.levels.push_back(std::lerp(range[0], range[1], i / (count - 1.0)));
        }
    }
    if (given.has("base") && !factor.column.words.empty())
    {
        given.reject("base", "is for numbers; of words, the middle one is the base");
    }
    factor.base = given.numberOr("base", factor.levels[(factor.levels.size() - 1) / 2]);
    return factor;
}

Design throughLevels(const Entries& sweepDict, const std::vector<Factor>& factors, Kind kind)
{
    Design levels;
    std::vector<double> base;
    double runs = 1;
    for (const Factor& factor : factors)
    {
        levels.push_back(factor.levels);
        base.push_back(factor.base);
        runs *= static_cast<double>(factor.levels.size());
    }
    if (kind == Kind::grid)
    {
        if (runs > mostSweepRows)
        {
            sweepDict.reject("columns", fmt::format("make {:g} runs, above the limit of {}", runs,
                                                    mostSweepRows));
        }
        return fullGrid(levels);
    }
    Design design;
    for (std::size_t i = 0; i < factors.size(); ++i)
    {
        for (const double level : levels[i])
        {
            design.emplace_back(base)[i] = level;
        }
    }
    return design;
}

int seedOf(const Entries& sweepDict)
{
    return sweepDict.integerOr("seed", 0, 0, 2'000'000'000);
}

Design overRanges(const Entries& sweepDict, const std::vector<Factor>& factors, Kind kind)
{
    constexpr std::size_t mostFactors = 10;
    const std::size_t count = factors.size();
    if (kind != Kind::latinHypercube &&
        (count < (kind == Kind::boxBehnken ? 3 : 2) || count > mostFactors))
    {
        sweepDict.reject("design", fmt::format("cannot have {} factors: Box-Behnken takes 3 to 10, "
                                               "and a central composite 2 to 10",
                                               count));
    }
    const int centrePoints = sweepDict.integerOr("centrePoints", 3, 0, 100);
    Design design =
        kind == Kind::latinHypercube
            ? latinHypercube(
                  count,
                  sweepDict.integerOr("samples", 10 * static_cast<int>(count), 1, mostSweepRows),
                  seedOf(sweepDict))
        : kind == Kind::boxBehnken
            ? boxBehnken(count, centrePoints)
            : centralComposite(count, sweepDict.numberOr("axial", 1, Range::positive),
                               centrePoints);
    for (std::vector<double>& run : design)
    {
        for (std::size_t i = 0; i < count; ++i)
        {
            run[i] = std::lerp(factors[i].levels.front(), factors[i].levels.back(), run[i]);
        }
    }
    return design;
}

} // namespace

std::vector<MappedColumn> readSweepColumns(const Entries& sweepDict)
{
    sweepDict.allowOnly(StudyOptions::keysWith(
        {"design", "file", "columns", "samples", "seed", "centrePoints", "axial", "replicates"}));
    return sweepDict.has("columns")
               ? readColumns(sweepDict.section("columns"), {resultNames.begin(), resultNames.end()},
                             {"range", "levels", "values", "base"})
               : std::vector<MappedColumn>{};
}

std::vector<NumberColumn> designedRuns(const Entries& sweepDict)
{
    const auto kind = static_cast<Kind>(sweepDict.choice(
        "design", {"grid", "oneAtATime", "latinHypercube", "boxBehnken", "centralComposite"}));
    for (const auto& [key, applies] : {std::pair{"samples", kind == Kind::latinHypercube},
                                       {"centrePoints", kind >= Kind::boxBehnken},
                                       {"axial", kind == Kind::centralComposite}})
    {
        if (sweepDict.has(key) && !applies)
        {
            sweepDict.reject(key, "does not apply to this design");
        }
    }
    std::vector<Factor> factors;
    for (const MappedColumn& column : readSweepColumns(sweepDict))
    {
        if (column.result.empty())
        {
            factors.push_back(
                readFactor(column.name, sweepDict.section("columns").section(column.name), kind));
        }
    }
    if (factors.empty())
    {
        sweepDict.reject("columns", "must have at least one with a range or values");
    }
    const Design design = kind <= Kind::oneAtATime ? throughLevels(sweepDict, factors, kind)
                                                   : overRanges(sweepDict, factors, kind);
    std::vector<NumberColumn> columns;
    for (std::size_t i = 0; i < factors.size(); ++i)
    {
        NumberColumn& column = columns.emplace_back(factors[i].column);
        std::ranges::transform(design, std::back_inserter(column.values),
                               [&](const std::vector<double>& run) { return run[i]; });
    }
    return columns;
}

std::vector<NumberColumn> runSheet(const Entries& sweepDict)
{
    const std::vector<NumberColumn> factors = designedRuns(sweepDict);
    const std::size_t runs = factors.front().values.size();
    std::vector<std::size_t> order(runs * sweepDict.integerOr("replicates", 1, 1, 100));
    std::iota(order.begin(), order.end(), 0);
    Random(seedOf(sweepDict)).shuffle(order);

    std::vector<NumberColumn> sheet{{"run", {}}, {"designRow", {}}};
    for (const NumberColumn& factor : factors)
    {
        sheet.push_back({factor.name, {}, factor.words});
    }
    for (const std::size_t place : order)
    {
        const std::size_t row = place % runs;
        sheet[0].values.push_back(static_cast<double>(sheet[0].values.size() + 1));
        sheet[1].values.push_back(static_cast<double>(row + 1));
        for (std::size_t i = 0; i < factors.size(); ++i)
        {
            sheet[i + 2].values.push_back(factors[i].values[row]);
        }
    }
    for (const MappedColumn& column : readSweepColumns(sweepDict))
    {
        if (!column.result.empty())
        {
            sheet.push_back({column.name, std::vector<double>(order.size(), NAN)});
        }
    }
    return sheet;
}

} // namespace meltTrack
