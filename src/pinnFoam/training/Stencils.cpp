// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/training/Stencils.hpp"

#include "thermal/Terraces.hpp"
#include "thermal/solver/StableStep.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr double rimShare = 0.05;

// In cells, on each side of the bead's front.
constexpr double frontBand = 2.5;

// In units of the window's time scale. A shorter one magnifies the kinks of H(u) in the gradient.
constexpr double balanceDuration = 0.03;

// Of a face's conductance. A tie is right to first order only, so it must yield to the balances.
constexpr double tieStrength = 0.05;

// Far from the beam, samples are sparse and errors add up over long times and large volumes.
double remotenessWeight(const Source& source, const Vec3& point, double time)
{
    constexpr double largest = 50;
    const auto [along, across, height] = source.toTrack(point);
    const double distance =
        std::hypot(along - source.travelled(time), across, height) / (1.5 * source.radius);
    return std::min(std::pow(1 + distance * distance, 0.75), largest);
}

} // namespace

double valueWithRim(const Parameter& parameter, double uniform)
{
    return std::lerp(parameter.low, parameter.high,
                     std::clamp(std::lerp(-rimShare, 1 + rimShare, uniform), 0.0, 1.0));
}

StencilSampler::StencilSampler(const ProcessWindow& window, const NetworkScales& scales,
                               const Domain& domain, const Batch& batch)
    : window_(&window),
      scales_(scales),
      batch_(batch),
      setting_(window, batch.values),
      part_(domain, setting_.process()),
      cells_(batch.seed),
      lastTime_(window.endTime() * (1 + rimShare)),
      cools_(window.cools())
{
}

void StencilSampler::draw(Points& points, std::vector<float>& terms)
{
    for (std::size_t i = 0; i < batch_.values.size(); ++i)
    {
        if (setting_.isQuick(i))
        {
            batch_.values[i] = valueWithRim(window_->parameters()[i], cells_.uniform());
        }
    }
    setting_.setQuickly(batch_.values);
    setting_.prolongBeam(cools_ ? 0 : 2 * lastTime_);

    // The field changes fastest when the beam has gone off.
    const double beamOff = setting_.source().duration;
    const double from = beamOff < lastTime_ && cells_.uniform() < 0.3 ? beamOff : 0;
    const double time = std::lerp(from, lastTime_, std::pow(cells_.uniform(), from > 0 ? 3 : 1));
    const Cell cell = batch_.sampling == Sampling::regions ? cells_.draw(part_, time)
                                                           : cells_.drawEvenly(part_, time);
    add(volumeAt(cell, time), points, terms);
}

// A balance that lasts longer than the solver's step partly follows the beam, in whose frame the
// field changes slowly. At the speed chosen, the two differ from the exact equation alike.
StencilSampler::Volume StencilSampler::volumeAt(const Cell& cell, double time) const
{
    const Source& source = setting_.source();
    const double solverStep = stableStep(setting_.process(), batch_.largestLoad);
    const double duration = std::max(balanceDuration * scales_.time, solverStep);
    const bool beamMoves = time < source.duration && source.speed > 0;
    Volume volume{cell,
                  time,
                  duration,
                  beamMoves ? source.speed * (1 - std::sqrt(solverStep / duration)) : 0,
                  time + solverStep / 2,
                  false};
    if (!source.bead || !beamMoves)
    {
        return volume;
    }
    const Grid& grid = part_.grid();
    const int axis = std::abs(source.direction[0]) > std::abs(source.direction[1]) ? 0 : 1;
    const Box box = grid.box(cell);
    const double front = source.beadOutline(time).high[0];
    if (std::abs(source.toTrack(box.centre())[0] - front) > frontBand * box.width(axis))
    {
        return volume;
    }

    // Near the bead's front, wait until it lies on a face, so that it cuts no cell, and
    // follow it.
    const Vec3 frontPoint = source.fromTrack({front, 0, 0});
    const int frontCell = grid.cellAt(frontPoint)[axis];
    if (std::abs(source.direction[axis]) == 1 && frontCell >= 0 &&
        frontCell < grid.cells().count(axis))
    {
        const double face = grid.edges(axis)[frontCell + (source.direction[axis] > 0 ? 1 : 0)];
        const double later = time + std::abs(face - frontPoint[axis]) / source.speed;
        if (later < source.duration)
        {
            return {cell, later, balanceDuration * scales_.time, source.speed, later, true};
        }
    }
    // Where it never does, take the solver's own step in a resting cell that fills.
    return {cell, time, solverStep, 0, time, true};
}

// The highest side on which the metal ends and its temperature is not given.
std::optional<int> StencilSampler::openSide(const Volume& volume, const CellBalance& terms) const
{
    const Domain& domain = part_.domain();
    for (int side = topSide; side >= 0; --side)
    {
        const Boundary::Kind kind = domain.has(neighbour(volume.cell, side))
                                        ? Boundary::Kind::exposed
                                        : domain.boundary(volume.cell, side).kind;
        const bool takesFeedstock = volume.isNearFront && !part_.isPlate(volume.cell) &&
                                    signOf(side) * setting_.source().direction[axisOf(side)] > 0;
        if (kind != Boundary::Kind::fixedTemperature && kind != Boundary::Kind::symmetry &&
            !takesFeedstock &&
            std::ranges::find(terms.links, side, &CellBalance::Link::side) == terms.links.end())
        {
            return side;
        }
    }
    return std::nullopt;
}

void StencilSampler::add(const Volume& volume, Points& points, std::vector<float>& rows) const
{
    const auto& [cell, time, duration, speed, heatingTime, isNearFront] = volume;
    const Source& source = setting_.source();
    const double wattsPerLevel = scales_.potential * setting_.conductivityRatio(); // for each metre
    const CellBalance terms =
        part_.balance(cell, speed > 0 || !isNearFront ? time : time + duration);
    const Metal before = part_.metal(cell, time);
    const Vec3 centre = before.centre;

    // The balance is per volume of the whole cell, and about one under the beam.
    const double perWatt = remotenessWeight(source, centre, time) * scales_.radius *
                           scales_.radius / (4 * wattsPerLevel * part_.grid().box(cell).volume());
    std::array<double, stencilColumns> row{};
    const std::span potentialWeights = std::span(row).subspan(firstPotentialWeight);
    const std::span enthalpyWeights = std::span(row).subspan(firstEnthalpyWeight);
    potentialWeights[0] = terms.loss.fixedConductance * wattsPerLevel;
    enthalpyWeights[0] = -before.volume / duration;
    enthalpyWeights[laterPoint] = terms.metal.volume / duration;
    double feedRate = (terms.metal.volume - before.volume) / duration; // m3/s
    Vec3 laterCentre = terms.metal.centre;

    const double heating = heatingOf(part_, cell, heatingTime);
    const std::optional<int> tiedSide = openSide(volume, terms);
    Vec3 tiedPoint = centre;
    double tieOffset = 0;
    if (tiedSide && before.exists())
    {
        const int axis = axisOf(*tiedSide);
        const double depth = before.extent.width(axis) / 2;
        const double conductance = before.volume / (2 * depth * depth);
        tiedPoint[axis] = before.extent.position(*tiedSide);
        row[tieWeightColumn] = tieStrength * conductance * wattsPerLevel;

        // On average, this share of the cell's heat has entered above a plane in its upper half.
        const auto within = [&](double distance)
        { return source.depth > 0 ? source.shape->absorbedWithin(distance / source.depth) : 1; };
        tieOffset = *tiedSide == topSide ? heating * within(depth / 2) / within(2 * depth) /
                                               (conductance * wattsPerLevel)
                                         : 0;
    }

    points.add(setting_, centre, time);
    for (int side = 0; side < sideCount; ++side)
    {
        const auto link = std::ranges::find(terms.links, side, &CellBalance::Link::side);
        const bool isLinked = link != terms.links.end();
        points.add(setting_, isLinked ? link->centre : tiedPoint, time);
        potentialWeights[1 + side] = isLinked ? -link->conductance * wattsPerLevel : 0;
        potentialWeights[0] -= potentialWeights[1 + side];

        // A moving volume takes in metal through its front, and leaves it behind at its back.
        const double velocity = speed * source.direction[axisOf(side)];
        const double inflow = signOf(side) * velocity * terms.metal.sideArea[side];
        laterCentre[axisOf(side)] += velocity * duration / 2;
        if (isLinked)
        {
            enthalpyWeights[0] += inflow / 2;
            enthalpyWeights[1 + side] -= inflow / 2;
        }
        else if (isNearFront && inflow > 0 && !part_.isPlate(cell))
        {
            enthalpyWeights[0] += inflow;
            feedRate += inflow;
        }
    }
    points.add(setting_, laterCentre, time + duration);

    const Material& material = part_.material();
    row[constantColumn] =
        terms.loss.fixedConductance * material.potentialAt(window_->initialTemperature()) -
        terms.loss.fixedInflow - heating;
    if (source.bead && feedRate != 0)
    {
        row[constantColumn] -= feedRate * (material.enthalpyAt(source.bead->temperature) -
                                           zeroEnthalpy(material, *window_));
    }
    const SurfaceLoss<double>& loss = terms.loss.exposed.loss();
    row[convectionColumn] = loss.convection;
    row[radiationColumn] = loss.radiation;
    row[gainColumn] = loss.gain;
    for (double& term : row)
    {
        term *= perWatt;
    }
    row[depthPerAreaColumn] = loss.depthPerArea / (perWatt * wattsPerLevel);
    row[startLevelColumn] = scales_.levelAt(setting_.initialTemperature());
    row[materialColumn] = batch_.material;
    row[tiePointColumn] = 1 + tiedSide.value_or(0);
    row[tieOffsetColumn] = tieOffset;
    rows.insert(rows.end(), row.begin(), row.end());
}

} // namespace meltTrack
