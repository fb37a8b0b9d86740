// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/Plate.hpp"

#include "fit/Quantile.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>

#include <set>

namespace meltTrack
{

namespace
{

using Eigen::Vector3d;

constexpr std::size_t mostPlates = 4;
constexpr std::size_t fewestPoints = 20;

// A plate must hold this share of what is left of the scan.
constexpr double leastShare = 0.15;

Vector3d asVector(const ScanPoint& point)
{
    return {point[0], point[1], point[2]};
}

ScanPoint asPoint(const Vector3d& vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

double distance(const Plate& plate, const ScanPoint& point)
{
    return std::abs((asVector(point) - asVector(plate.origin)).dot(asVector(plate.normal)));
}

double distanceOfShare(const Plate& plate, const Cloud& cloud, double share)
{
    std::vector<double> distances(cloud.size());
    std::ranges::transform(cloud, distances.begin(), [&](auto& p) { return distance(plate, p); });
    return quantile(std::move(distances), share);
}

double sizeOf(const Cloud& cloud)
{
    Vector3d sides;
    for (int axis = 0; axis < 3; ++axis)
    {
        const std::vector<double> values = coordinates(cloud, axis);
        sides[axis] = quantile(values, 0.95) - quantile(values, 0.05);
    }
    return sides.norm();
}

// Meshes are finer where they curve. One point from each small cube lets area count instead.
Cloud thinned(const Cloud& cloud, double cube)
{
    std::set<ScanPoint> taken;
    return pointsWhere(
        cloud, [&](const ScanPoint& point)
        { return taken.insert(asPoint((asVector(point) / cube).array().floor())).second; });
}

// Of planes through three points, the one with a share of the points closest to it.
Plate roughPlate(const Cloud& cloud)
{
    constexpr int trials = 1000;
    const Cloud judges = sampled(cloud, 1500);
    Random random(1);
    Plate best{cloud[0], {0, 0, 1}, INFINITY};
    for (int trial = 0; trial < trials; ++trial)
    {
        const auto draw = [&] { return asVector(cloud[random.below(cloud.size())]); };
        const std::array corners{draw(), draw(), draw()};
        const Vector3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if (normal.norm() > 0)
        {
            Plate plate{asPoint(corners[0]), asPoint(normal.normalized()), 0};
            plate.noise = distanceOfShare(plate, judges, leastShare);
            best = plate.noise < best.noise ? plate : best;
        }
    }
    return best;
}

// Least squares on the points within the noise, which grows until it holds all of the plate.
Plate refined(Plate plate, const Cloud& cloud, double leastNoise)
{
    for (int round = 0; round < 12; ++round)
    {
        const double reach = 3 * std::max(plate.noise, leastNoise);
        const Cloud near = pointsWhere(cloud, [&](auto& p) { return distance(plate, p) <= reach; });
        if (near.size() < 3)
        {
            break;
        }
        const Eigen::Map<const Eigen::Matrix3Xd> points(near[0].data(), 3, std::ssize(near));
        const Vector3d centre = points.rowwise().mean();
        const Eigen::Matrix3Xd offsets = points.colwise() - centre;
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
        axes.computeDirect(offsets.lazyProduct(offsets.transpose()));
        plate = {asPoint(centre), asPoint(axes.eigenvectors().col(0)), 0};
        plate.noise = 1.4826 * distanceOfShare(plate, near, 0.5);
    }
    plate.noise = std::max(plate.noise, leastNoise);
    return plate;
}

} // namespace

Cloud Plate::seenFrom(const Cloud& cloud, double side) const
{
    const Vector3d up = side * asVector(normal);
    const Vector3d first = up.unitOrthogonal();
    const Vector3d second = up.cross(first);
    Cloud seen;
    for (const ScanPoint& point : cloud)
    {
        const Vector3d offset = asVector(point) - asVector(origin);
        if (offset.dot(up) > -8 * noise)
        {
            seen.push_back({offset.dot(first), offset.dot(second), offset.dot(up)});
        }
    }
    return seen;
}

std::vector<Plate> findPlates(const Cloud& cloud)
{
    Cloud rest = sampled(cloud, 100'000);
    const double size = sizeOf(rest);
    if (!(size > 0) || !std::isfinite(size * size))
    {
        return {};
    }
    rest = thinned(rest, size / 400);
    std::vector<Plate> plates;
    while (plates.size() < mostPlates && rest.size() >= fewestPoints)
    {
        const Plate plate = refined(roughPlate(rest), rest, 1e-5 * size);
        plates.push_back(plate);
        std::erase_if(rest, [&](auto& point) { return distance(plate, point) <= 4 * plate.noise; });
    }
    return plates;
}

} // namespace meltTrack
