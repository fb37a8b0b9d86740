// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/training/PointwiseProblem.hpp"

#include "io/Error.hpp"
#include "thermal/Terraces.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// The paper samples at 0.4 x 0.4 x 0.2 mm in the bead and near the track, and at 1 x 1 x 0.8 mm
// elsewhere. It does not say how far "near" reaches; here it is two radii across and one down.
constexpr double farDensity = 0.4 * 0.4 * 0.2 / 0.8;

// The paper gives no weights. These units make each residual about one under the beam.
constexpr double fluxUnit = 0.2;       // of the absorbed power over the radius squared
constexpr double initialWeight = 1000; // as the labels' default

class Collocation
{
public:
    Collocation(const ProcessWindow& window, const Features& features, const Domain& domain,
                Sampling sampling, std::uint64_t seed)
        : features_(&features),
          setting_(window, {}),
          part_(domain, setting_.process()),
          random_(seed),
          sampling_(sampling),
          endTime_(window.endTime())
    {
    }

    void addInner(Points& points, std::vector<float>& heat)
    {
        const double time = endTime_ * random_.uniform();
        const Place place = drawPlace(time);
        points.add(setting_, place.point, time);
        heat.push_back(static_cast<float>(heatAt(place, time)));
    }

    void addInitial(Points& points) { points.add(setting_, drawPlace(0).point, 0); }

    void addFace(Points& points, std::vector<float>& terms)
    {
        while (true)
        {
            const double time = endTime_ * random_.uniform();
            Place place = drawPlace(time);
            const auto side = static_cast<int>(sideCount * random_.uniform());
            if (const std::optional<Boundary> boundary = boundaryAt(place, side, time))
            {
                place.point[axisOf(side)] = place.metal.extent.position(side);
                points.add(setting_, place.point, time);
                const auto row = faceTerms(place, side, *boundary, time);
                terms.insert(terms.end(), row.begin(), row.end());
                return;
            }
        }
    }

private:
    struct Place
    {
        Cell cell;
        Metal metal;
        Vec3 point;
    };

    Vec3 pointIn(const Box& box)
    {
        Vec3 point{};
        for (int axis = 0; axis < 3; ++axis)
        {
            point[axis] = std::lerp(box.low[axis], box.high[axis], random_.uniform());
        }
        return point;
    }

    Place drawPlace(double time)
    {
        const Source& source = setting_.source();
        while (true)
        {
            const Vec3 point = pointIn(part_.grid().bounds());
            const auto [along, across, height] = source.toTrack(point);
            const bool isNear = std::abs(across) < 2 * source.radius && height > -source.radius &&
                                along > -2 * source.radius &&
                                along < source.travelled(endTime_) + 2 * source.radius;
            if ((sampling_ == Sampling::uniform || isNear || random_.uniform() < farDensity) &&
                part_.contains(point, time))
            {
                const Cell cell = part_.grid().cellAt(point);
                return {cell, part_.metal(cell, time), point};
            }
        }
    }

    // W/m2 of the beam over a point.
    double intensityAt(const Vec3& point, double time) const
    {
        constexpr double half = 0.01; // radii
        const Source& source = setting_.source();
        const auto edges = [&](int axis)
        {
            const double middle = (point[axis] - source.position(time)[axis]) / source.radius;
            return std::array{middle - half, middle + half};
        };
        double share = 0;
        source.shape->planeShares(edges(0), edges(1), {&share, 1});
        return time < source.duration
                   ? source.absorbedPower() * share / std::pow(2 * half * source.radius, 2)
                   : 0;
    }

    // W/m3, with the depth counted from the local surface.
    double heatAt(const Place& place, double time) const
    {
        constexpr double step = 1e-4;
        const Source& source = setting_.source();
        if (source.depth == 0)
        {
            return 0;
        }
        const Vec3 under{place.point[0], place.point[1], part_.plateTop() + 1e-3 * source.radius};
        const double top = part_.plateTop() +
                           (source.bead && part_.contains(under, time) ? source.bead->height : 0);
        const double distance = std::max(top - place.point[vertical], 0.0) / source.depth;
        return intensityAt(place.point, time) *
               (source.shape->absorbedWithin(distance + step) -
                source.shape->absorbedWithin(distance)) /
               (step * source.depth);
    }

    // Empty where the metal goes on.
    std::optional<Boundary> boundaryAt(const Place& place, int side, double time) const
    {
        const Cell next = neighbour(place.cell, side);
        const bool reachesSide = place.metal.sideArea[side] > 0;
        if (reachesSide && !part_.domain().has(next))
        {
            return part_.domain().boundary(place.cell, side);
        }
        Vec3 beyond = place.point;
        beyond[axisOf(side)] =
            place.metal.extent.position(side) + signOf(side) * 1e-3 * setting_.source().radius;
        return part_.contains(beyond, time)
                   ? std::nullopt
                   : std::optional(Boundary{.kind = Boundary::Kind::exposed});
    }

    std::array<double, faceColumns> faceTerms(const Place& place, int side,
                                              const Boundary& boundary, double time) const
    {
        const Source& source = setting_.source();
        const Material& material = part_.material();
        std::array<double, faceColumns> row{};
        if (boundary.kind == Boundary::Kind::fixedTemperature)
        {
            row[faceConvectionColumn] =
                1 /
                (material.resistivity(material.enthalpyAt(boundary.temperature)) * source.radius);
            row[faceGainColumn] = row[faceConvectionColumn] * boundary.temperature;
        }
        else
        {
            Vec3 outward = source.start;
            outward[axisOf(side)] += signOf(side);
            const Vec3 normal = source.toTrack(outward);
            for (int axis = 0; axis < 3; ++axis)
            {
                row[firstNormalColumn + axis] = normal[axis] * features_->inputRates()[axis];
            }
            ExposedFaces face;
            if (boundary.kind == Boundary::Kind::exposed)
            {
                face.add(boundary.surface.over(part_.process().surface), 1, 0);
            }
            row[faceConvectionColumn] = face.loss().convection;
            row[faceRadiationColumn] = face.loss().radiation;
            row[faceGainColumn] = face.loss().gain;
            if (side == topSide && source.depth == 0)
            {
                row[faceGainColumn] += intensityAt(place.point, time);
            }
            // The bead's front warms the feedstock that it takes up.
            if (source.bead && !part_.isPlate(place.cell) && normal[0] > 0 &&
                time < source.duration)
            {
                row[faceFeedColumn] = source.speed;
                row[faceGainColumn] += source.speed * material.enthalpyAt(source.bead->temperature);
            }
        }
        for (double& term : row)
        {
            term *= source.radius * source.radius / (fluxUnit * source.absorbedPower());
        }
        return row;
    }

    const Features* features_;
    Setting setting_;
    Part part_;
    CellSampler random_;
    Sampling sampling_;
    double endTime_;
};

LineTable propertyTable(const NetworkScales& scales)
{
    const Material& material = *scales.material;
    const auto [lowest, highest] = scales.levelRange();
    const std::array range{scales.temperatureAt(lowest), scales.temperatureAt(highest)};
    LineTable table = tabulate([&](double kelvin) { return material.enthalpyAt(kelvin); }, range);

    // The material's k is a staircase, whose slope a difference over some kelvin recovers.
    constexpr double reach = 5;
    const auto conductivity = [&](double kelvin)
    {
        return (material.potentialAt(kelvin + reach) - material.potentialAt(kelvin - reach)) /
               (2 * reach);
    };
    table.lines = at::cat({table.lines, tabulate(conductivity, range).lines}, 2);
    return table;
}

} // namespace

Problem pointwiseProblem(const ProcessWindow& window, const Features& features,
                         const Domain& domain, const Draws& draws)
{
    const Source& source = window.source();
    if (source.bead &&
        (source.bead->shape != Bead::Shape::box || source.direction[0] * source.direction[1] != 0))
    {
        fail("the pointwise method needs a bead to be a box along x or y");
    }
    Collocation collocation(window, features, domain, draws.sampling, draws.seed);
    Points inner(window, features.scales());
    Points faces = inner;
    Points initial = inner;
    std::vector<float> heat;
    std::vector<float> faceTerms;
    for (int i = 0; i < draws.count; ++i)
    {
        collocation.addInner(inner, heat);
        if (i % 2 == 0)
        {
            collocation.addFace(faces, faceTerms);
            collocation.addInitial(initial);
        }
    }
    const auto inputsOf = [&](const Points& points)
    { return features.inputs(asColumns(points)).contiguous(); };
    Problem problem{
        {"innerInputs", inputsOf(inner)},
        {"innerHeat", copyAsRows(heat, 1).flatten()},
        {"faceInputs", inputsOf(faces)},
        {"faceTerms", copyAsRows(faceTerms, faceColumns)},
        {"initialInputs", inputsOf(initial)},
        {"inputRates", at::tensor(at::ArrayRef<double>(features.inputRates()), at::kFloat)},
        {"residualScale", numberTensor(std::pow(source.radius, 3) / source.absorbedPower())},
        {"initialTemperature", numberTensor(window.initialTemperature())},
        {"temperatureSpan", numberTensor(features.temperatureSpan())},
        {"initialWeight", numberTensor(initialWeight)}};
    propertyTable(features.scales()).store(problem, "property");
    return problem;
}

} // namespace meltTrack
