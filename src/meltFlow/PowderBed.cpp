// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/PowderBed.hpp"

#include "fit/Random.hpp"
#include "io/Entries.hpp"
#include "io/Error.hpp"
#include "io/Progress.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

double volumeOf(double radius)
{
    return 4 * std::numbers::pi / 3 * radius * radius * radius;
}

// Rows of a diameter and the share of the volume that is finer.
Curve readSieve(const Entries& particles)
{
    const Json& given = particles.json().value("diameters", Json());
    Curve sieve;
    if (given.is_array() && !given.empty() && given[0].is_array())
    {
        sieve = particles.curve("diameters");
        if (sieve.front()[1] != 0 || sieve.back()[1] != 1 ||
            !std::ranges::is_sorted(sieve, {}, [](const auto& row) { return row[1]; }))
        {
            particles.reject("diameters", "must have shares that rise from 0 to 1");
        }
    }
    else
    {
        // Log-normal, cut at two standard deviations.
        const auto [finest, coarsest] = particles.interval("diameters");
        for (int i = -20; i <= 20; ++i)
        {
            sieve.push_back({finest * std::pow(coarsest / finest, (i + 20) / 40.0),
                             std::erf(i / 10.0 / std::numbers::sqrt2)});
        }
    }
    if (!(sieve.front()[0] >= 1e-7) || sieve.back()[0] > 5e-3)
    {
        particles.reject("diameters", "must lie between 0.1 um and 5 mm; their unit is the metre");
    }
    return sieve;
}

// From a share of the number of particles to a radius.
Curve radiiByNumber(const Curve& sieve)
{
    constexpr int classes = 400;
    Curve radii{{0, sieve.front()[0] / 2}};
    for (int i = 1; i <= classes; ++i)
    {
        const double lower = 2 * radii.back()[1];
        const double upper = std::lerp(sieve.front()[0], sieve.back()[0], 1.0 * i / classes);
        const double volume = interpolate(sieve, upper) - interpolate(sieve, lower);
        radii.push_back({radii.back()[0] + volume / volumeOf((lower + upper) / 4), upper / 2});
    }
    for (const double total = radii.back()[0]; auto& row : radii)
    {
        row[0] /= total;
    }
    return radii;
}

// Particles that are dropped one by one, and roll down until they rest.
class Heap
{
public:
    Heap(const Box& floor, double largestRadius) : floor_(floor), binWidth_(2 * largestRadius) {}

    Particle dropped(double radius, Random& random) const
    {
        Vec3 place{floor_.low[0] + random.uniform() * floor_.width(0),
                   floor_.low[1] + random.uniform() * floor_.width(1), 0};
        place[vertical] = restingHeight(place, radius);
        constexpr int directions = 12;
        for (double stride = radius / 2;
             stride > 0.002 * radius && place[vertical] > floor_.low[vertical] + radius;)
        {
            const Vec3 from = place;
            const double turn = random.uniform();
            for (int i = 0; i < directions; ++i)
            {
                const double angle = 2 * std::numbers::pi * (i + turn) / directions;
                Vec3 trial{
                    std::clamp(from[0] + stride * std::cos(angle), floor_.low[0], floor_.high[0]),
                    std::clamp(from[1] + stride * std::sin(angle), floor_.low[1], floor_.high[1]),
                    0};
                trial[vertical] = restingHeight(trial, radius);
                place = trial[vertical] < place[vertical] ? trial : place;
            }
            stride /= place[vertical] < from[vertical] - 1e-3 * stride ? 1 : 2;
        }
        return {place, radius};
    }

    void add(const Particle& particle)
    {
        const auto [i, j] = binOf(particle.centre);
        for (const int di : {-1, 0, 1})
        {
            for (const int dj : {-1, 0, 1})
            {
                near_[{i + di, j + dj}].push_back(particle);
            }
        }
    }

private:
    std::pair<int, int> binOf(const Vec3& place) const
    {
        return {static_cast<int>((place[0] - floor_.low[0]) / binWidth_),
                static_cast<int>((place[1] - floor_.low[1]) / binWidth_)};
    }

    double restingHeight(const Vec3& place, double radius) const
    {
        double height = floor_.low[vertical] + radius;
        const auto bin = near_.find(binOf(place));
        for (const auto& [centre, other] :
             bin == near_.end() ? std::span<const Particle>() : bin->second)
        {
            const double rise = std::pow(radius + other, 2) - std::pow(place[0] - centre[0], 2) -
                                std::pow(place[1] - centre[1], 2);
            height = rise > 0 ? std::max(height, centre[vertical] + std::sqrt(rise)) : height;
        }
        return height;
    }

    Box floor_;
    double binWidth_;
    boost::unordered_flat_map<std::pair<int, int>, std::vector<Particle>> near_;
};

std::vector<Particle> settle(const Part& part, const Entries& powder)
{
    const Entries entries = powder.section("particles");
    const Curve radii = radiiByNumber(readSieve(entries));
    const double thickness = powder.number("thickness");
    if (radii.front()[1] > thickness)
    {
        entries.reject("diameters",
                       "are all more than twice the layer's thickness, so the recoater "
                       "would sweep them away");
    }
    Box floor = part.grid().bounds();
    floor.low[vertical] = part.plateTop();
    for (int axis = 0; axis < 2; ++axis)
    {
        floor.low[axis] -= 2 * radii.back()[1];
        floor.high[axis] += 2 * radii.back()[1];
    }
    const double wanted = powder.number("packing") * thickness * floor.faceArea(vertical);
    if (wanted > mostParticles * volumeOf(interpolate(radii, 0.5)))
    {
        entries.reject("diameters",
                       fmt::format("are too fine for a bed of this size; the limit is {} particles",
                                   mostParticles));
    }

    Random random(entries.integerOr("seed", 1, 0, std::numeric_limits<int>::max()));
    Heap heap(floor, radii.back()[1]);
    std::vector<Particle> particles;
    Progress progress("Settling");
    double laid = 0;

    // The recoater takes a particle whose centre it meets. When it takes them all, the bed is full.
    constexpr int mostSweptInARow = 300;
    for (int swept = 0; laid < wanted && swept < mostSweptInARow; ++swept)
    {
        const Particle particle = heap.dropped(interpolate(radii, random.uniform()), random);
        if (particle.centre[vertical] <= part.plateTop() + thickness)
        {
            heap.add(particles.emplace_back(particle));
            laid += volumeOf(particle.radius);
            swept = 0;
            progress.update(laid / wanted);
        }
    }
    return particles;
}

// Exact along z, and by the midpoint rule across it.
double shareIn(const Box& cell, const Particle& particle)
{
    const auto& [centre, radius] = particle;
    const double away = distance(cell.centre(), centre) - radius;
    if (std::abs(away) > distance(cell.low, cell.high) / 2)
    {
        return away < 0 ? 1 : 0;
    }
    constexpr int samples = 16;
    double length = 0;
    CellBlock{{}, {samples, samples, 1}}.forEach(
        [&](const Cell& sample)
        {
            const double x = cell.low[0] + (sample[0] + 0.5) / samples * cell.width(0) - centre[0];
            const double y = cell.low[1] + (sample[1] + 0.5) / samples * cell.width(1) - centre[1];
            const double half = std::sqrt(std::max(radius * radius - x * x - y * y, 0.0));
            length += std::max(std::min(centre[vertical] + half, cell.high[vertical]) -
                                   std::max(centre[vertical] - half, cell.low[vertical]),
                               0.0);
        });
    return length / (samples * samples * cell.width(vertical));
}

} // namespace

std::vector<Particle> layBed(const Part& part, const Entries& powder)
{
    const Entries entries = powder.section("particles");
    if (entries.has("file"))
    {
        entries.allowOnly({"file"});
        return readParticles(entries.word("file"), part.domain());
    }
    entries.allowOnly({"diameters", "seed", "file"});
    std::vector<Particle> particles = settle(part, powder);
    double highest = 0;
    for (const auto& [centre, radius] : particles)
    {
        highest = std::max(highest, centre[vertical] + radius - part.plateTop());
    }
    if (const double top = part.grid().bounds().high[vertical]; part.plateTop() + highest > top)
    {
        entries.reject("diameters",
                       fmt::format("give particles that reach z = {:g} m, outside the mesh, which "
                                   "ends at z = {:g} m",
                                   part.plateTop() + highest, top));
    }
    return particles;
}

std::vector<double> fillOf(const Part& part, const std::vector<Particle>& particles)
{
    const Grid& grid = part.grid();
    std::vector<double> fill(grid.cells().size());
    std::fill_n(fill.begin(), grid.cells().index({0, 0, part.plateLayers()}), 1.0);
    for (const Particle& particle : particles)
    {
        const auto corner = [&](double sign)
        { return plusScaled(particle.centre, sign * particle.radius, {1, 1, 1}); };
        grid.cellsIn({corner(-1), corner(1)})
            .forEach(
                [&](const Cell& cell)
                {
                    double& own = fill[grid.cells().index(cell)];
                    own = std::min(own + shareIn(grid.box(cell), particle), 1.0);
                });
    }
    return fill;
}

} // namespace meltTrack
