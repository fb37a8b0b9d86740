// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/SurfaceHeat.hpp"

#include "meltFlow/Plic.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// W/m2. Few rays hit one patch, and recoil grows exponentially with their noise, so this is a mean
// over the neighbours that face the same way.
double smoothFlux(const Cubes& cubes, const Skin& skin, const Skin::Patch& patch)
{
    double power = patch.power;
    double area = patch.area;
    neighbourhood.forEach(
        [&](const Cell& step)
        {
            const Skin::Patch* other = skin.find(patch.cell + cubes.offset(step));
            if (other != nullptr && dot(other->normal, patch.normal) > 0)
            {
                power += other->power;
                area += other->area;
            }
        });
    return power / (area * cubes.width() * cubes.width());
}

double heatCapacity(const Material& material, double enthalpy)
{
    constexpr double rise = 1e6; // J/m3: a fraction of a kelvin
    return rise / (material.temperature(enthalpy + rise) - material.temperature(enthalpy));
}

void coolCell(FlowState& state, int cell, const Surface& surface, double area, double span)
{
    const Material& material = state.setup->material();
    const double enthalpy = state.enthalpy[cell];
    ExposedFaces faces;
    faces.add(surface, area, state.cubes().width() / 2);
    const auto [loss, slope] =
        faces.loss().withSlope(material.temperature(enthalpy), material.resistivity(enthalpy));
    const double volume = state.fill[cell] * state.cubes().volume();
    const double joules =
        loss * span / (1 + slope * span / (volume * heatCapacity(material, enthalpy)));
    state.enthalpy[cell] -= joules / volume;
    state.totals.lost += joules;
}

} // namespace

void heatSkin(FlowState& state, Skin& skin, double step)
{
    const FlowSetup& setup = *state.setup;
    const Material& material = setup.material();
    const std::optional<Vapour>& vapour = material.vapour();
    const double width = setup.cubes.width();
    const double liquidEnthalpy = material.enthalpyAt(material.liquidus() + 10);
    const double capacity = heatCapacity(material, liquidEnthalpy);

    for (Skin::Patch& patch : skin.patches())
    {
        // The surface can be a thousand kelvin hotter than the middle of its cell.
        const double depth = std::min(patch.volume / patch.area, 1.5) * width;
        const double resistance =
            material.resistivity(std::max(state.enthalpy[patch.cell], liquidEnthalpy)) * depth / 2;
        const double inflow = patch.power > 0 ? smoothFlux(setup.cubes, skin, patch) : 0;
        const double inside = state.temperature(patch.cell);
        if (vapour && (setup.moves || setup.process().evaporates))
        {
            // The cell's own warming within the step acts as one more resistance.
            const double total = resistance + step / (capacity * depth);
            const double unchecked = inside + total * inflow;
            patch.vapourFlux = vapour->fluxThrough(total, unchecked).first;
            patch.temperature = unchecked - total * patch.vapourFlux;
        }
        else
        {
            patch.temperature = inside + resistance * inflow;
        }
        const double evaporation = patch.vapourFlux * patch.area * width * width * step;
        skin.addHeat(patch, patch.power * step - evaporation);
        state.totals.lost += evaporation;
    }
    skin.spreadToGuests();
}

void removeVapour(FlowState& state, const Skin& skin, double step)
{
    const FlowSetup& setup = *state.setup;
    const double heat = setup.material().vapour().value_or(Vapour{}).heat;
    const double perFlux = step / (heat * setup.liquid.density * setup.cubes.width());
    for (const Skin::Patch& patch : skin.patches())
    {
        double due = patch.vapourFlux * patch.area * perFlux;
        for (const int cell : {patch.outermost, patch.cell})
        {
            if (const double share = cell < 0 ? 0 : std::min(due, state.fill[cell]); share > 0)
            {
                state.totals.evaporated += state.remove(cell, share);
                due -= share;
            }
        }
    }
}

void coolSurfaces(FlowState& state, double span)
{
    const Cubes& cubes = state.cubes();
    const Surface& surface = state.setup->process().surface;
    const double faceArea = cubes.width() * cubes.width();
    CellBlock belowTop = cubes.cells();
    --belowTop.end[vertical];
    cubes.forEach(belowTop,
                  [&](int cell)
                  {
                      if (state.isWet(cell) && Skin::areaAt(state, cell, {1, 1, 1}) > 0)
                      {
                          const Vec3 normal = surfaceNormal(cubes, state.fill, cell);
                          coolCell(state, cell, surface,
                                   Skin::areaAt(state, cell, normal) * faceArea, span);
                      }
                  });
}

ExposedPatches::ExposedPatches(FlowState& state) : state_(&state)
{
    const Domain& domain = state.setup->part->domain();
    domain.forEachBoundaryFace(
        [&](const Cell& cell, int side)
        {
            if (const Boundary& patch = domain.boundary(cell, side);
                patch.kind == Boundary::Kind::exposed)
            {
                faces_.emplace_back(state.cubes().index(cell),
                                    patch.surface.over(state.setup->process().surface));
            }
        });
}

void ExposedPatches::cool(double step)
{
    const double faceArea = std::pow(state_->cubes().width(), 2);
    for (const auto& [cell, surface] : faces_)
    {
        if (state_->isWet(cell))
        {
            coolCell(*state_, cell, surface, state_->fill[cell] * faceArea, step);
        }
    }
}

} // namespace meltTrack
