// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/TrackResults.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"

#include <algorithm>
#include <cmath>

namespace meltTrack
{

namespace
{

constexpr std::uintmax_t largestHistoryInMegabytes = 2000;

// Empty unless meltFlowFoam has measured a track.
std::map<std::string, double, std::less<>> readSectionMeans(const Path& caseFolder)
{
    std::map<std::string, double, std::less<>> means;
    std::error_code missing;
    for (const auto& time :
         std::filesystem::directory_iterator(caseFolder / "postProcessing/track", missing))
    {
        const std::string text = readText(time.path() / "summary.dat", 1);
        std::vector<std::string_view> cells;
        for (CsvRows lines(text, '\t'); lines.next(cells);)
        {
            if (cells.size() > 1 && !cells[0].starts_with('#'))
            {
                means.emplace(cells[0], parseNumber(cells[1]).value_or(NAN));
            }
        }
    }
    return means;
}

} // namespace

std::vector<std::vector<double>> readHistory(const Path& file)
{
    const std::string text = readText(file, largestHistoryInMegabytes);
    std::vector<std::vector<double>> rows;
    std::vector<std::string_view> cells;
    for (CsvRows lines(text, ' '); lines.next(cells);)
    {
        std::erase(cells, "");
        if (!cells.empty() && !cells[0].starts_with('#'))
        {
            std::ranges::transform(cells, std::back_inserter(rows.emplace_back()),
                                   [](std::string_view cell)
                                   { return parseNumber(cell).value_or(NAN); });
        }
    }
    return rows;
}

SteadyPool readPool(const Path& caseFolder, double beamEnd)
{
    const Path file = caseFolder / "postProcessing/meltPool/0/meltPool.dat";
    std::vector<PoolSample> samples;
    for (const std::vector<double>& row : readHistory(file))
    {
        if (row.size() < 9)
        {
            fail("{}: a row is cut short", file.string());
        }
        if (row[0] > 0 && row[0] <= beamEnd * (1 + 1e-6))
        {
            samples.push_back({row[0], {row[1], row[2], row[3]}, row[6], row[7], row[8] != 0});
        }
    }
    if (samples.empty())
    {
        fail("{}: has no row from while the beam was on; shorten deltaT", file.string());
    }

    // A keyhole never settles, and its sections' means allow for that.
    const auto means = readSectionMeans(caseFolder);
    for (PoolSample& sample :
         means.contains("width") ? std::span(samples) : std::span<PoolSample>())
    {
        sample.sizes = {sample.sizes[0], means.at("width"), means.at("depth")};
    }
    SteadyPool pool = steadyPool(samples);
    pool.ofSections = means;
    if (means.contains("nearWall") && means.at("nearWall") != 0)
    {
        pool.verdict = std::max(pool.verdict, Verdict::boundary);
    }
    return pool;
}

void readCoolingTime(const Path& caseFolder, double beamEnd, SteadyPool& pool)
{
    const Path file = caseFolder / "postProcessing/coolingTime/0/coolingTime.dat";
    const auto rows =
        std::filesystem::exists(file) ? readHistory(file) : std::vector<std::vector<double>>();
    const auto meanUpTo = [&](double share) -> double
    {
        double sum = 0;
        double volume = 0;
        for (const std::vector<double>& row : rows)
        {
            const double before = share + 1e-6 - row[0] / beamEnd;
            if (row.size() >= 5 && before > 0 && before < averagedShare)
            {
                sum += row[1] * row[4];
                volume += row[4];
            }
        }
        return volume > 0 ? sum / volume : NAN;
    };
    pool.coolingTime = meanUpTo(1);
    const double drift = std::abs(pool.coolingTime - meanUpTo(1 - averagedShare));
    if (std::isnan(drift) || drift > largestDrift * pool.coolingTime)
    {
        pool.verdict = std::max(pool.verdict, Verdict::unsettled);
    }
}

} // namespace meltTrack
