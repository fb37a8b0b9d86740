// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/SizedTrack.hpp"

#include "io/Error.hpp"
#include "thermal/measure/Pool.hpp"
#include "thermal/solver/Conduction.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

constexpr int mostRoughRuns = 5;

Process alongX(const Entries& properties)
{
    const Process given = Process::read(properties);
    if (given.sources.size() != 1 || given.sources.front().scan || given.sources.front().speed == 0)
    {
        properties.reject("sources", "must be one moving beam on a straight path without layers, "
                                     "for a mesh to be sized for it");
    }
    Json moved = properties.json();
    moved["sources"].front()["path"] = {
        {"start", {0, 0, given.powder ? given.powder->thickness() : 0}},
        {"direction", {1, 0, 0}},
        {"duration", 1}};
    return Process::read({moved, "the sized track"});
}

} // namespace

bool suits(const Sizes& meshed, const Sizes& pool)
{
    return std::ranges::equal(meshed, pool, [](double room, double size)
                              { return size <= 1.2 * room && size >= 0.5 * room; });
}

SizedTrack::SizedTrack(const Entries& properties, double initialTemperature)
    : process_(alongX(properties)), initialTemperature_(initialTemperature)
{
    if (initialTemperature >= process_.material->solidus())
    {
        fail("the plate starts at {:g} K, which is not below its solidus", initialTemperature);
    }
}

// From Rosenthal's point source, between its limits for slow and fast tracks.
Sizes SizedTrack::guessPool() const
{
    using std::numbers::pi;
    const Source& source = process_.sources.front();
    const Material& metal = *process_.material;
    const auto [depth, absorptivity, beamRadius] = source.steadyCavity(source.power, source.speed);
    const double heat = absorptivity * source.power + 1e-9;
    const double tail =
        heat /
        (2 * pi * (metal.potentialAt(metal.solidus()) - metal.potentialAt(initialTemperature_)));
    const double fastRadius =
        std::sqrt(2 * heat /
                  (std::numbers::e * pi * source.speed *
                   (metal.enthalpyAt(metal.liquidus()) - metal.enthalpyAt(initialTemperature_))));
    const double radius = 1 / std::hypot(1 / tail, 1 / fastRadius);
    const double halfWidth = std::max(radius, beamRadius);
    return {tail + source.radius, 2 * halfWidth,
            std::max({radius * radius / halfWidth, 0.2 * halfWidth, depth})};
}

Sizes SizedTrack::roughPool() const
{
    Sizes pool = guessPool();
    for (int run = 0; run < mostRoughRuns; ++run)
    {
        const SteadyPool found = solve(mesh(pool, roughFineness));
        const Sizes meshed = pool;

        // A pool that is smaller than the cells may not show at all.
        std::ranges::transform(found.sizes, meshed, pool.begin(),
                               [](double size, double room) { return std::max(size, room / 3); });
        if (suits(meshed, pool))
        {
            break;
        }
    }
    return pool;
}

TrackMesh SizedTrack::mesh(const Sizes& pool, double fineness) const
{
    return TrackMesh::around(process_, initialTemperature_, pool, fineness);
}

SteadyPool SizedTrack::solve(const TrackMesh& mesh) const
{
    Process process = process_;
    process.sources.front().duration = mesh.duration;
    const Domain domain = mesh.domain();
    const Part part(domain, process);
    const Tiles tiles(domain, Ranks::alone(), false);
    Conduction solver(part, tiles, {[&](Slot) { return initialTemperature_; }});
    std::vector<PoolSample> samples;
    for (int i = 1; i <= TrackMesh::sampleCount; ++i)
    {
        const double share = 1.0 * i / TrackMesh::sampleCount;
        if (share > 1 - 2 * averagedShare - 1e-9)
        {
            solver.advanceTo(share * mesh.duration);
            const Pool pool =
                measurePools(part, solver.time(), solver.temperature(), part.material().solidus())
                    .ofSource.front();
            samples.push_back({solver.time(),
                               {pool.length, pool.width, pool.depth},
                               pool.peak,
                               1.0 * pool.cellsAcross,
                               pool.touchesBoundary});
        }
    }
    SteadyPool pool = steadyPool(samples);
    pool.bead = process.sources.front().bead.value_or(Bead{});
    return pool;
}

} // namespace meltTrack
