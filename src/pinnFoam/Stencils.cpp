// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Stencils.hpp"

#include "thermal/StableStep.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// A network is least accurate at the rim of what it saw, so the rim gets more than its share.
constexpr double rimShare = 0.05;

} // namespace

StencilSampler::StencilSampler(const ProcessWindow& window, const Domain& domain,
                               std::uint64_t seed)
    : window_(&window),
      scales_(window),
      setting_(window),
      part_(domain, setting_.process()),
      cells_(seed),
      values_(window.parameters().size()),
      lastTime_(window.endTime() * (1 + rimShare)),
      timeStep_(stableStep(part_)),
      initialEnthalpy_(part_.material().enthalpyAt(window.initialTemperature()))
{
    if (window.endTime() <= window.process().sources.front().duration)
    {
        setting_.prolongBeam(lastTime_ + timeStep_);
    }
}

void StencilSampler::draw(Points& points, std::vector<float>& coefficients)
{
    for (std::size_t i = 0; i < values_.size(); ++i)
    {
        const Parameter& parameter = window_->parameters()[i];
        const double share = std::clamp(std::lerp(-rimShare, 1 + rimShare, uniform()), 0.0, 1.0);
        values_[i] = std::lerp(parameter.low, parameter.high, share);
    }
    setting_.set(values_);
    // The field changes fastest at the start.
    const double time = lastTime_ * std::pow(uniform(), 1.3);
    add(cells_.draw(part_, time + timeStep_), time, points, coefficients);
}

void StencilSampler::add(const Cell& cell, double time, Points& points,
                         std::vector<float>& coefficients) const
{
    const double later = time + timeStep_;
    const CellBalance terms = part_.balance(cell, later);
    const Metal before = part_.metal(cell, time);
    const Vec3 centre = before.exists() ? before.centre : terms.metal.centre;

    // The balance is per volume of the whole cell, and about one under the beam.
    const double perWatt =
        scales_.radius * scales_.radius / (4 * scales_.potential * part_.grid().box(cell).volume());
    std::array<double, stencilColumns> row{};
    row[firstPotentialWeight] = terms.loss.fixedConductance * scales_.potential * perWatt;
    points.add(setting_, centre, time);
    for (int side = 0; side < sideCount; ++side)
    {
        const CellBalance::Link& link = terms.links[side];
        const double weight = link.conductance * scales_.potential * perWatt;
        row[firstPotentialWeight] += weight;
        row[firstPotentialWeight + 1 + side] = -weight;
        points.add(setting_, link.conductance > 0 ? link.centre : centre, time);
    }
    points.add(setting_, terms.metal.centre, later);
    row[enthalpyWeightNow] = -before.volume / timeStep_ * perWatt;
    row[enthalpyWeightLater] = terms.metal.volume / timeStep_ * perWatt;

    const SurfaceLoss<double>& loss = terms.loss.exposed.loss();
    row[convectionColumn] = loss.convection * perWatt;
    row[radiationColumn] = loss.radiation * perWatt;
    row[gainColumn] = loss.gain * perWatt;
    row[depthPerAreaColumn] = loss.depthPerArea / perWatt;

    const Material& material = part_.material();
    double inflow = part_.heating(cell, time + timeStep_ / 2) + terms.loss.fixedInflow -
                    terms.loss.fixedConductance * material.potential(initialEnthalpy_);
    if (const auto& bead = part_.process().sources.front().bead; bead && !before.isFull())
    {
        inflow += (terms.metal.volume - before.volume) / timeStep_ *
                  (material.enthalpyAt(bead->temperature) - initialEnthalpy_);
    }
    row[constantColumn] = -inflow * perWatt;
    coefficients.insert(coefficients.end(), row.begin(), row.end());
}

} // namespace meltTrack
