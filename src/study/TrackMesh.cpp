// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/TrackMesh.hpp"

#include "io/Error.hpp"

#include <cmath>
#include <functional>
#include <numeric>

namespace meltTrack
{

namespace
{

constexpr double cellsInLength = 20;
constexpr double cellsInHalfWidth = 8;
constexpr double cellsInDepth = 6;
constexpr double cellGrowth = 1.25;

// The fine cells reach this far beyond the pool, in its own sizes.
constexpr double poolMargin = 1.2;

// Of the steady temperature at the pool's tail, which the start of the track may still lack.
constexpr double largestShortfall = 0.004;

// Cells times steps, at a fineness of 1: a few seconds. A track that is slow beside its own heat,
// as in aluminium, gets coarser cells to keep within this. If that is not enough it is cut short.
constexpr double affordableWork = 2e9;

// Of a pool. No cell size shortens such a run, as the beam takes ten steps for each radius.
constexpr double mostRadiiInLength = 2000;

// The share of its steady temperature that a point at a distance from a moving point source has
// not yet reached (Carslaw and Jaeger's solution for a source that starts at time 0).
double shortfall(double distance, double speed, double diffusivity, double time)
{
    const double spread = 2 * std::sqrt(diffusivity * time);
    const double peclet = std::min(speed * distance / diffusivity, 500.0);
    return (std::erfc((speed * time - distance) / spread) -
            std::exp(peclet) * std::erfc((speed * time + distance) / spread)) /
           2;
}

// What a mesh is laid out from.
struct Scales
{
    Scales(const Process& process, double initialTemperature, const Sizes& pool)
        : source(&process.sources.front()),
          diffusivity(
              process.material->meanDiffusivity(initialTemperature, process.material->solidus())),
          cover(source->bead     ? source->bead->height
                : process.powder ? process.powder->thickness()
                                 : 0)
    {
        // A pool that has barely formed is meshed as one that is just large enough to measure.
        const double radius = source->radius;
        length = std::max(pool[0], radius);
        halfWidth = std::max(pool[1] / 2, (process.powder ? 1.2 : 0.4) * radius);
        depth = std::max(pool[2],
                         0.15 * std::min(radius, std::sqrt(diffusivity * radius / source->speed)));
    }

    double settlingTime() const
    {
        const double tail = length + source->radius;

        // The start of a fast track meets colder metal than the rest, and freezes sooner.
        double time = 1.45 * tail / source->speed;
        while (shortfall(tail, source->speed, diffusivity, time) > largestShortfall)
        {
            time *= 1.02;
        }
        return time;
    }

    const Source* source;
    double diffusivity;
    double cover; // the bead or the powder
    double length;
    double halfWidth;
    double depth;
};

TrackMesh layOut(const Scales& pool, const Vec3& cell, double growth, double duration)
{
    const Source& source = *pool.source;
    const double radius = source.steadyCavity(source.power, source.speed).radius;
    const double heatAhead = pool.diffusivity / source.speed;
    const double travel = source.speed * duration;
    const double reach = source.shape->reach() * radius;
    const double far =
        std::max(reach, std::min(3 * std::sqrt(pool.diffusivity * duration),
                                 4 * heatAhead + 1.5 * std::min(pool.halfWidth, pool.depth) +
                                     std::sqrt(heatAhead * pool.length)));

    // A round duration gives the time folders short names.
    const double digit = std::pow(10.0, std::floor(std::log10(duration)) - 2);
    TrackMesh mesh{
        .axes = {}, .cellSize = cell[1], .duration = digit * std::floor(duration / digit)};

    const double ahead = std::max(radius, std::min(pool.halfWidth, heatAhead));
    const Grading track =
        Grading::even(1.5 * averagedShare * travel + std::max(pool.length, 2 * ahead), cell[0]);
    const double trackStart = travel + ahead - track.length;
    const Grading runUp = Grading::growing(cell[0], std::sqrt(growth),
                                           std::max(trackStart, 0.0) + reach + pool.halfWidth);
    mesh.axes[0] = {runUp.reversed(), track, Grading::growing(cell[0], growth, far)};

    const double beadEdge = source.bead ? source.bead->width / 2 : 0;
    mesh.axes[1] = {Grading::even(std::max(poolMargin * pool.halfWidth, beadEdge), cell[1]),
                    Grading::growing(cell[1], growth, far)};

    const Grading melted = Grading::even(std::max(poolMargin * pool.depth, 2 * cell[2]), cell[2]);
    const Grading below = Grading::growing(cell[2], growth, far);
    mesh.axes[2] = {below.reversed(), melted};
    if (pool.cover > 0)
    {
        mesh.axes[2].push_back(
            Grading::even(pool.cover, std::max(cell[2], std::min(cell[1], pool.cover / 4))));
    }
    mesh.corner = {trackStart - runUp.length, 0, -melted.length - below.length};
    return mesh;
}

} // namespace

TrackMesh TrackMesh::around(const Process& process, double initialTemperature, Sizes pool,
                            double fineness)
{
    const Scales scales(process, initialTemperature, pool);
    if (scales.length > mostRadiiInLength * scales.source->radius)
    {
        fail("the pool would be about {:.2g} m long, above the limit of {:g} beam radii. Are the "
             "settings in SI units?",
             scales.length, mostRadiiInLength);
    }
    const double across = scales.halfWidth / (cellsInHalfWidth * fineness);
    // Under powder or a bead, a shallow pool is the foot of a deeper one, and no steeper than that.
    const double down =
        std::min((scales.depth + scales.cover / 2) / (cellsInDepth * fineness), 2 * across);
    const double along = std::clamp(scales.length / (cellsInLength * fineness), across, 3 * across);
    const double growth = std::pow(cellGrowth, 1 / fineness);
    const double duration = scales.settlingTime() / (1 - averagedShare);

    // Faces between powder and metal cost several times what others do.
    const double work = affordableWork * std::pow(fineness, 5) / (process.powder ? 2 : 1);

    for (double least = std::min(down, across);; least *= 1.05)
    {
        const Vec3 cell{std::max(along, least), std::max(across, least), std::max(down, least)};
        const double step = 0.45 / process.material->maxDiffusivity() /
                            (std::pow(cell[0], -2) + std::pow(cell[1], -2) + std::pow(cell[2], -2));
        const TrackMesh mesh = layOut(scales, cell, growth, duration);
        const double longest = step * work / static_cast<double>(mesh.cellCount());
        if (duration <= longest)
        {
            return mesh.refined(1);
        }
        if (least * fineness > scales.halfWidth / 3)
        {
            return layOut(scales, cell, growth, longest).refined(1);
        }
    }
}

TrackMesh TrackMesh::refined(int cuts) const
{
    TrackMesh mesh = *this;
    mesh.cellSize /= cuts;
    for (std::vector<Grading>& axis : mesh.axes)
    {
        for (Grading& grading : axis)
        {
            grading.cells *= cuts;
        }
    }
    mesh.checkSize("Are the settings in SI units?");
    return mesh;
}

void TrackMesh::checkSize(const std::string& advice) const
{
    if (cellCount() > mostCells)
    {
        fail("a mesh for this {} needs {:.2g} cells, above the limit of {:.2g}. {}",
             isWholePlate ? "wall" : "track", static_cast<double>(cellCount()),
             static_cast<double>(mostCells), advice);
    }
}

long TrackMesh::cellCount() const
{
    long count = 1;
    for (const std::vector<Grading>& axis : axes)
    {
        count *= std::transform_reduce(axis.begin(), axis.end(), 0L, std::plus(),
                                       std::mem_fn(&Grading::cells));
    }
    return count;
}

Domain TrackMesh::domain() const
{
    Domain domain(Grid({planesOf(corner[0], axes[0]), planesOf(corner[1], axes[1]),
                        planesOf(corner[2], axes[2])}));
    const auto set = [&](int side, const Boundary& boundary)
    {
        const int condition = domain.addCondition(boundary);
        domain.grid().cells().face(side).forEach([&](const Cell& cell)
                                                 { domain.setBoundary(cell, side, condition); });
    };
    for (int side = isWholePlate ? 0 : topSide; side < sideCount; ++side)
    {
        set(side, {.kind = Boundary::Kind::exposed});
    }
    if (constexpr int mirrorSide = 2; !isWholePlate)
    {
        set(mirrorSide, {.kind = Boundary::Kind::symmetry});
    }
    if (clampH)
    {
        set(bottomSide, {.kind = Boundary::Kind::exposed, .surface = {clampH, 0.0, std::nullopt}});
    }
    return domain;
}

} // namespace meltTrack
