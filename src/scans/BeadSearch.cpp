// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/BeadSearch.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"
#include "scans/BeadAxis.hpp"
#include "scans/Crown.hpp"
#include "scans/Plate.hpp"
#include "scans/SteadyPart.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <ranges>

namespace meltTrack
{

namespace
{

constexpr std::size_t fewestPoints = 15;
constexpr double usualMisfit = 0.12;

// A flat-topped track, as in powder, counts only where nothing better is found.
constexpr std::array largestMisfits{usualMisfit, 0.4};

// In standard deviations of the plate's noise.
constexpr double raisedFrom = 4;
constexpr double lowestBead = 7;

BeadProfile withShapes(ScannedBead scanned, double largestMisfit = usualMisfit)
{
    std::vector<ShapeFit> fits = fitShapes(scanned.section);
    BeadProfile profile{std::move(scanned), std::move(fits)};
    if (!(profile.misfit() <= largestMisfit))
    {
        fail("what stands out is not shaped like a bead: the best shape misses it by {:.0f} % of "
             "its height",
             100 * profile.misfit());
    }
    if (const Bead& bead = profile.fits[0].best.bead; bead.height > 1.5 * bead.width)
    {
        fail("what stands out is a spike or a wall, {:.3g} wide and {:.3g} high", bead.width,
             bead.height);
    }
    return profile;
}

// A first estimate, from the middle half of what is raised.
PlacedBead roughBead(const Cloud& cloud, const Cloud& raised)
{
    const std::vector<double> along = coordinates(raised, bead::along);
    const std::vector<double> across = coordinates(raised, bead::across);
    const double from = quantile(along, 0.25);
    const double to = quantile(along, 0.75);
    const Cloud middle =
        pointsWhere(cloud, [&](auto& p) { return p[bead::along] >= from && p[bead::along] <= to; });
    return fitShapes(Section::average(middle, median(across), 4 * robustDeviation(across)))[0].best;
}

// A second bead is a second ridge; strays and spatter are small or spread thinly.
void checkIsAlone(const Cloud& cloud, const PlacedBead& rough)
{
    const auto isHigh = [&](const ScanPoint& p) { return p[bead::up] > rough.bead.height / 2; };
    std::vector<double> across = coordinates(pointsWhere(cloud, isHigh), bead::across);
    const auto own = std::erase_if(across, [&](double y)
                                   { return std::abs(y - rough.centre) < 0.6 * rough.bead.width; });
    std::ranges::sort(across);
    for (std::size_t i = own / 3; i < across.size(); ++i)
    {
        if (across[i] - across[i - own / 3] < rough.bead.width / 2)
        {
            fail("more than one ridge stands on the plate; crop the scan to one bead");
        }
    }
}

BeadProfile beadOnPlate(Cloud cloud, double noise, std::optional<double> trim, double largestMisfit)
{
    const auto above = [&](double level)
    { return pointsWhere(cloud, [&](const ScanPoint& p) { return p[bead::up] > level; }); };
    // The second cut leaves out the ripples of a plate that is very smooth but not flat.
    const double high = quantile(coordinates(above(raisedFrom * noise), bead::up), 0.75);
    Cloud raised = above(std::max(raisedFrom * noise, high / 5));
    if (raised.size() < fewestPoints || high < lowestBead * noise)
    {
        fail("nothing stands out from the noise of the flattest part");
    }
    turnToBead(cloud, raised);
    const PlacedBead rough = roughBead(cloud, raised);
    if (rough.bead.height < lowestBead * noise)
    {
        fail("nothing but strays stands out from the noise of the flattest part");
    }
    checkIsAlone(cloud, rough);
    return withShapes(averageSteadyPart(cloud, rough, trim), largestMisfit);
}

// Spaces lines out as a scan in space. A few are each laid several times, to give the bead a
// length.
Cloud spacedOut(const Cloud& lines)
{
    const std::vector<double> across = coordinates(lines, bead::across);
    const double length = 2 * (quantile(across, 0.95) - quantile(across, 0.05));
    const double count = lines.back()[bead::along] + 1;
    const int copies = static_cast<int>(std::ceil(20 / count));
    Cloud cloud;
    for (const auto& [x, line, z] : sampled(lines, mostScanPoints))
    {
        for (int copy = 0; copy < copies; ++copy)
        {
            cloud.push_back({x, length * (line + static_cast<double>(copy) / copies) / count, z});
        }
    }
    return cloud;
}

BeadProfile beadOnAnyPlate(const Cloud& cloud, std::optional<double> trim)
{
    std::string firstReason;
    const std::vector<Plate> plates = findPlates(cloud);
    for (const auto& [largestMisfit, plate] : std::views::cartesian_product(largestMisfits, plates))
    {
        std::array sides{plate.seenFrom(cloud, 1), plate.seenFrom(cloud, -1)};
        std::ranges::sort(sides, std::greater{}, &Cloud::size);
        for (Cloud& side : sides)
        {
            try
            {
                return beadOnPlate(std::move(side), plate.noise, trim, largestMisfit);
            }
            catch (const Error& reason)
            {
                firstReason = firstReason.empty() ? reason.what() : firstReason;
            }
        }
    }
    fail("{}", firstReason.empty() ? "the points span no surface" : firstReason);
}

} // namespace

BeadProfile findBead(const ScannedPoints& points, const ScanOptions& options)
{
    if (points.cloud.size() < fewestPoints)
    {
        fail("no bead found: {} points are too few", points.cloud.size());
    }
    if (options.isCrown && !points.areLines)
    {
        fail("-crown needs a table of profile lines; name their columns with -columns '(X Z)' and "
             "-line");
    }
    if (options.isCrown)
    {
        return inContext(
            "no crown found",
            [&] { return withShapes(averageCrown(points.cloud, options.trim.value_or(0.1))); });
    }
    try
    {
        return beadOnAnyPlate(points.areLines ? spacedOut(points.cloud)
                                              : sampled(points.cloud, mostScanPoints),
                              options.trim);
    }
    catch (const Error& reason)
    {
        fail("no bead found on a plate: {}.{}", reason.what(),
             points.areLines ? " If the lines show the top of a wall, with no plate, add the "
                               "option -crown"
                             : " The plate must be in view on both sides; -crown fits profile "
                               "lines without one");
    }
}

BeadProfile findBead(const std::vector<Triangle>& triangles, const ScanOptions& options)
{
    const ScannedPoints points{surfacePoints(triangles, false)};
    try
    {
        return findBead(points, options);
    }
    catch (const Error&)
    {
        // A bead drawn in CAD may consist of nothing but slivers.
        const ScannedPoints all{surfacePoints(triangles, true)};
        if (all.cloud.size() == points.cloud.size())
        {
            throw;
        }
        return findBead(all, options);
    }
}

BeadProfile profileOfScan(const Path& scan, const ScanOptions& options)
{
    const auto search = [&](const auto& contents)
    { return inContext(scan.string(), [&] { return findBead(contents, options); }); };
    return boost::istarts_with(scan.extension().string(), ".stl")
               ? search(readStl(scan))
               : search(readPointTable(scan, options.columns));
}

} // namespace meltTrack
