// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/SteadyPart.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"

#include <boost/math/tools/minima.hpp>

#include <span>

namespace meltTrack
{

namespace
{

// From the bead's centre, in widths: the plate is taken from between these two.
constexpr double plateStart = 0.56;
constexpr double plateEnd = 1.5;

struct Slice
{
    Cloud points;
    double position = 0; // as a share of the bead's length
    double height = 0;
};

// Takes out the line through the plate on both sides, and with it any warp. False without a plate.
bool levelOnPlate(Cloud& points, const PlacedBead& rough)
{
    std::array<std::array<double, 2>, 2> sides{};
    for (const int side : {0, 1})
    {
        const Cloud plate = pointsWhere(
            points, [&](const ScanPoint& p)
            { return (2 * side - 1) * p[bead::across] > plateStart * rough.bead.width; });
        sides[side] = {median(coordinates(plate, bead::across)),
                       median(coordinates(plate, bead::up))};
        if (!(std::abs(sides[side][1]) < 0.25 * rough.bead.height))
        {
            return false;
        }
    }
    const double slope = (sides[1][1] - sides[0][1]) / (sides[1][0] - sides[0][0]);
    for (ScanPoint& point : points)
    {
        point[bead::up] -= sides[0][1] + slope * (point[bead::across] - sides[0][0]);
    }
    return true;
}

// A bead that wanders would otherwise average to a wider and lower one.
void centre(Cloud& points, PlacedBead rough)
{
    const Cloud sample = sampled(points, 3000);
    const auto misfit = [&](double share)
    {
        rough.centre = share * rough.bead.width;
        double sum = 0;
        for (const ScanPoint& point : sample)
        {
            const double gap = point[bead::up] - rough.heightAt(point[bead::across]);
            sum += std::hypot(gap, 0.1 * rough.bead.height); // outliers weigh less than squared
        }
        return sum;
    };
    const double share = boost::math::tools::brent_find_minima(misfit, -0.4, 0.4, 16).first;
    for (ScanPoint& point : points)
    {
        point[bead::across] -= share * rough.bead.width;
    }
}

double middleHeight(const Cloud& points, const PlacedBead& rough)
{
    std::vector<double> ratios;
    for (const ScanPoint& point : points)
    {
        if (std::abs(point[bead::across]) < 0.3 * rough.bead.width)
        {
            ratios.push_back(point[bead::up] / rough.bead.heightAt(point[bead::across]));
        }
    }
    return median(std::move(ratios)) * rough.bead.height;
}

// Those that hold bead, with plate on both sides.
std::vector<Slice> slicesOf(const Cloud& cloud, const PlacedBead& rough)
{
    const Cloud crest = pointsWhere(cloud,
                                    [&](const ScanPoint& p)
                                    {
                                        return std::abs(p[bead::across]) < 0.3 * rough.bead.width &&
                                               p[bead::up] > 0.5 * rough.bead.height;
                                    });
    const double start = quantile(coordinates(crest, bead::along), 0.005);
    const double length = quantile(coordinates(crest, bead::along), 0.995) - start;
    const std::vector<double> along = coordinates(cloud, bead::along);
    if (length < rough.bead.width && quantile(along, 0.995) - quantile(along, 0.005) > 1.3 * length)
    {
        fail("what stands out is a spot, no longer than it is wide");
    }
    std::vector<Slice> slices(std::clamp<std::size_t>(crest.size() / 30, 5, 50));
    const auto count = static_cast<double>(slices.size());
    for (const ScanPoint& point : cloud)
    {
        const double share = (point[bead::along] - start) / length;
        if (share >= 0 && share < 1)
        {
            Slice& slice = slices[static_cast<std::size_t>(share * count)];
            slice.points.push_back(point);
            slice.position = (std::floor(share * count) + 0.5) / count;
        }
    }
    std::erase_if(slices, [](const Slice& slice) { return slice.points.empty(); });
    const std::size_t occupied = slices.size();
    for (Slice& slice : slices)
    {
        centre(slice.points, rough);
        slice.height = levelOnPlate(slice.points, rough) ? middleHeight(slice.points, rough) : 0;
    }
    std::erase_if(slices, [&](auto& slice) { return !(slice.height > 0.3 * rough.bead.height); });
    if (2 * slices.size() <= occupied)
    {
        fail("what stands out is not a continuous bead with plate on both sides");
    }
    return slices;
}

std::vector<double> heightsOf(std::span<const Slice> slices)
{
    std::vector<double> heights(slices.size());
    std::ranges::transform(slices, heights.begin(), &Slice::height);
    return heights;
}

// Drops slices from each end until the height is that of the middle, within its own scatter.
void dropUnsettledEnds(std::vector<Slice>& slices)
{
    const std::size_t third = slices.size() / 3;
    const auto middle = heightsOf(std::span(slices).subspan(third, slices.size() - 2 * third));
    const double usual = median(middle);
    const double allowed = std::max(0.01 * usual, 3 * robustDeviation(middle));
    const auto isSettled = [&](const Slice& slice)
    { return std::abs(slice.height - usual) <= allowed; };
    slices.erase(std::find_if(slices.rbegin(), slices.rend(), isSettled).base(), slices.end());
    slices.erase(slices.begin(), std::ranges::find_if(slices, isSettled));
}

} // namespace

ScannedBead averageSteadyPart(const Cloud& cloud, const PlacedBead& rough,
                              std::optional<double> trim)
{
    constexpr double usualTrim = 0.2;
    Cloud near = pointsWhere(
        cloud, [&](const ScanPoint& p)
        { return std::abs(p[bead::across] - rough.centre) < plateEnd * rough.bead.width; });
    for (ScanPoint& point : near)
    {
        point[bead::across] -= rough.centre;
    }
    std::vector<Slice> slices = slicesOf(near, rough);
    const auto all = static_cast<double>(slices.size());
    std::erase_if(slices, [&](const Slice& slice)
                  { return std::abs(slice.position - 0.5) > 0.5 - trim.value_or(usualTrim); });
    if (slices.empty())
    {
        fail("nothing is left between its start and its end");
    }
    if (!trim)
    {
        dropUnsettledEnds(slices);
    }
    Cloud steady;
    for (const Slice& slice : slices)
    {
        steady.insert(steady.end(), slice.points.begin(), slice.points.end());
    }
    const double width =
        fitShapes(Section::average(steady, 0, rough.bead.width))[0].best.bead.width;
    return {Section::average(steady, 0, plateStart * width), false,
            static_cast<double>(slices.size()) / all, steady.size(),
            robustDeviation(heightsOf(slices))};
}

} // namespace meltTrack
