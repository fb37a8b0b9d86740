// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Rays.hpp"

#include "meltFlow/Height.hpp"
#include "meltFlow/Plic.hpp"
#include "meltFlow/Skin.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <cmath>
#include <numeric>

namespace meltTrack
{

namespace
{

// Of the brightest ray. Fainter ones give their power to the rest, or escape once reflected.
constexpr double faintest = 1e-3;

// Thinner metal lets the light through.
constexpr double thinnestFill = 0.01;

// Lengths are in cells.
struct Ray
{
    Vec3 position;
    double power;
    Vec3 direction{0, 0, -1};
};

// Rays on a lattice that is fixed to the cells, each with the beam's integral over its square.
std::vector<Ray> raysOf(const Cubes& cubes, const BeamShape& shape, double radius,
                        const Vec3& position, double power, int ceiling)
{
    const int perCell = radius < 6 * cubes.width() ? 3 : 2;
    std::array<std::vector<double>, 2> edges;
    std::array<int, 2> first{};
    for (int axis = 0; axis < 2; ++axis)
    {
        const auto lineAt = [&](double radii)
        {
            return static_cast<int>(
                std::clamp<double>(perCell * cubes.toCells(axis, position[axis] + radii * radius),
                                   0, perCell * cubes.cells().count(axis)));
        };
        first[axis] = lineAt(-shape.reach());
        const int last = std::min(lineAt(shape.reach()) + 1, perCell * cubes.cells().count(axis));
        for (int line = first[axis]; line <= last; ++line)
        {
            edges[axis].push_back((cubes.toMetres(axis, 1.0 * line / perCell) - position[axis]) /
                                  radius);
        }
    }
    const std::size_t columns = edges[0].size() - 1;
    std::vector<double> shares(columns * (edges[1].size() - 1));
    if (shares.empty())
    {
        return {};
    }
    shape.planeShares(edges[0], edges[1], shares);

    const double least = faintest * std::ranges::max(shares);
    std::vector<Ray> rays;
    double kept = 0;
    for (std::size_t i = 0; i < shares.size(); ++i)
    {
        if (shares[i] > least)
        {
            const auto [row, column] = std::div(static_cast<int>(i), static_cast<int>(columns));
            rays.push_back({{(first[0] + column + 0.5) / perCell, (first[1] + row + 0.5) / perCell,
                             ceiling - 1e-9},
                            shares[i]});
            kept += shares[i];
        }
    }
    const double onMesh = power * std::reduce(shares.begin(), shares.end());
    for (Ray& ray : rays)
    {
        ray.power *= onMesh / kept;
    }
    return rays;
}

// A reflection doubles a normal's error, so it is taken from heights where there are some. These
// are exact on a plane.
Vec3 mirrorNormal(const FlowState& state, int cell)
{
    const Cubes& cubes = state.cubes();
    const Vec3 rough = surfaceNormal(cubes, state.fill, cell);
    const int side = sidesFacing(rough)[0];
    Vec3 normal{};
    normal[axisOf(side)] = signOf(side);
    for (const int axis : {(axisOf(side) + 1) % 3, (axisOf(side) + 2) % 3})
    {
        const Height before(&state.fill[cell - cubes.stride(axis)], cubes.beside(0, side));
        const Height after(&state.fill[cell + cubes.stride(axis)], cubes.beside(0, side));
        if (!before.isSound || !after.isSound || rough == Vec3{})
        {
            return rough;
        }
        normal[axis] = (before.value - after.value) / 2;
    }
    return plusScaled({}, 1 / std::sqrt(dot(normal, normal)), normal);
}

class Tracer
{
public:
    Tracer(const FlowState& state, const Optics& optics, int ceiling, double leastPower)
        : state_(&state), optics_(&optics), ceiling_(ceiling), leastPower_(leastPower)
    {
    }

    // Adds pairs of a cell and its power to the list. Cell -1 stands for the surroundings.
    void trace(Ray ray, std::vector<double>& list)
    {
        const Cubes& cubes = state_->cubes();
        Cell cell{static_cast<int>(ray.position[0]), static_cast<int>(ray.position[1]),
                  static_cast<int>(ray.position[2])};

        // A level ray between two mirrors would never leave.
        int cellsLeft = 8 * (cubes.cells().count(0) + cubes.cells().count(1) + ceiling_);
        for (int bounces = 0; cellsLeft-- > 0;)
        {
            auto [way, side] = wayOut(ray, cell);
            const int index = cubes.index(cell);
            if (const Mirror* mirror =
                    state_->fill[index] > thinnestFill ? advanceToMetal(ray, cell, way) : nullptr)
            {
                const double cosine = -dot(ray.direction, mirror->facet.normal);
                const double absorbed =
                    ray.power * (mirror->isBuried() ? 1 : optics_->absorptivity(cosine));
                list.insert(list.end(), {1.0 * mirror->host, absorbed});
                ray.power -= absorbed;
                if (bounces++ == state_->setup->mostBounces || ray.power < leastPower_)
                {
                    break;
                }
                ray.direction = plusScaled(ray.direction, 2 * cosine, mirror->facet.normal);
                std::tie(way, side) = wayOut(ray, cell);
            }
            ray.position = plusScaled(ray.position, way, ray.direction);
            const Cell next = neighbour(cell, side);
            if (cubes.cells().contains(next) && next[vertical] < ceiling_)
            {
                cell = next;
            }
            else if (cubes.isMirror(side))
            {
                ray.direction[axisOf(side)] *= -1;
            }
            else
            {
                break;
            }
        }
        list.insert(list.end(), {-1.0, ray.power});
    }

private:
    struct Mirror
    {
        // Planes of neighbouring cells don't meet, so a ray can slip in between them.
        bool isBuried() const { return facet.normal == Vec3{}; }

        Facet facet;
        int host;
    };

    static std::pair<double, int> wayOut(const Ray& ray, const Cell& cell)
    {
        std::pair nearest{std::numeric_limits<double>::max(), 0};
        for (int axis = 0; axis < 3; ++axis)
        {
            if (const double speed = ray.direction[axis]; std::abs(speed) > 1e-12)
            {
                const int ahead = speed > 0 ? 1 : 0;
                const double way = (cell[axis] + ahead - ray.position[axis]) / speed;
                nearest = way < nearest.first ? std::pair{way, 2 * axis + ahead} : nearest;
            }
        }
        return nearest;
    }

    const Mirror& mirrorIn(int cell)
    {
        const auto [entry, isNew] = mirrors_.try_emplace(cell);
        if (isNew)
        {
            entry->second = {Facet::holding(state_->fill[cell], mirrorNormal(*state_, cell)),
                             Skin::hostOf(*state_, cell)};
        }
        return entry->second;
    }

    // Null unless the ray meets the metal within some way.
    const Mirror* advanceToMetal(Ray& ray, const Cell& cell, double way)
    {
        const int index = state_->cubes().index(cell);
        const Mirror& mirror = mirrorIn(index);
        if (mirror.host < 0 || mirror.isBuried())
        {
            return mirror.host >= 0 && state_->isWet(index) ? &mirror : nullptr;
        }
        const Vec3 centre{cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5};
        const double gap =
            dot(mirror.facet.normal, plusScaled(ray.position, -1, centre)) - mirror.facet.offset;
        const double approach = -dot(mirror.facet.normal, ray.direction);
        if (approach <= 0 || gap > approach * way)
        {
            return nullptr;
        }
        ray.position = plusScaled(ray.position, std::max(gap, 0.0) / approach, ray.direction);
        return &mirror;
    }

    const FlowState* state_;
    const Optics* optics_;
    int ceiling_;
    double leastPower_;
    boost::unordered_flat_map<int, Mirror> mirrors_;
};

} // namespace

Light traceBeam(const FlowState& state, std::size_t source, const Vec3& position, double power,
                const BeamShape& shape, int ceiling, const Ranks& ranks)
{
    const FlowSetup& setup = *state.setup;
    const Source& beam = setup.process().sources[source];
    const std::vector<Ray> rays = raysOf(setup.cubes, shape, beam.radius, position, power, ceiling);

    // A beam in a mirror plane is its own image, and any other has images of its own.
    const auto cuts = std::ranges::count_if(setup.part->mirrors(),
                                            [&](const Plane& plane) { return beam.liesIn(plane); });
    Light light{.hits = {}, .beam = power / std::exp2(cuts), .escaped = power / std::exp2(cuts)};
    double brightest = 0;
    for (const Ray& ray : rays)
    {
        light.escaped -= ray.power;
        brightest = std::max(brightest, ray.power);
    }

    Tracer tracer(state, setup.optics[source], ceiling, faintest * brightest);
    std::vector<double> list;
    const auto firstOf = [&](int rank) { return rays.size() * rank / ranks.count(); };
    for (std::size_t i = firstOf(ranks.own()); i < firstOf(ranks.own() + 1); ++i)
    {
        tracer.trace(rays[i], list);
    }
    list = ranks.joined(std::move(list));
    for (std::size_t i = 0; i < list.size(); i += 2)
    {
        if (list[i] < 0)
        {
            light.escaped += list[i + 1];
        }
        else
        {
            light.hits.push_back({static_cast<int>(list[i]), list[i + 1]});
        }
    }
    return light;
}

} // namespace meltTrack
