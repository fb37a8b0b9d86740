// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Keyhole.hpp"

#include "io/Entries.hpp"
#include "thermal/Material.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace meltTrack
{

Keyhole Keyhole::read(const Entries& entries, double flatAbsorptivity, const Material& material,
                      double ambient)
{
    Keyhole keyhole{entries.choice("shape", {"cone", "cylinder"}) == 0,
                    entries.numberOr("wallAbsorptivity", flatAbsorptivity, Range::fraction)};
    if (entries.choice("model", {"steady", "transient"}) == 1)
    {
        entries.allowOnly({"model", "shape", "wallAbsorptivity", "isotherm"});
        keyhole.isotherm = entries.numberOr("isotherm", material.liquidus(), Range::kelvin);
        return keyhole;
    }
    entries.allowOnly({"model", "shape", "penetration", "trapping", "spread"});
    const std::optional<Vapour>& vapour = material.vapour();
    if (!vapour || vapour->boilingPoint <= ambient)
    {
        entries.reject("model", "steady needs the material's boilingPoint, vaporisationHeat and "
                                "molarMass");
    }
    keyhole.penetration = entries.numberOr("penetration", keyhole.penetration, Range::notNegative);
    keyhole.trapping = entries.numberOr("trapping", keyhole.trapping, Range::notNegative);
    keyhole.spread = entries.numberOr("spread", keyhole.spread, Range::fraction);
    keyhole.potentialRise =
        material.potentialAt(vapour->boilingPoint) - material.potentialAt(ambient);
    keyhole.diffusivity = material.meanDiffusivity(ambient, vapour->boilingPoint);
    return keyhole;
}

Cavity Keyhole::steady(const Cavity& flat, double power, double speed) const
{
    using std::numbers::pi;
    const double radius = flat.radius;
    // Joins the exact limits for a Gaussian at rest and a fast one.
    const double toBoil =
        potentialRise * radius * std::sqrt(2 * pi + 2.37 * speed * radius / diffusivity);
    if (flat.absorptivity * power <= toBoil)
    {
        return flat;
    }
    const double wall = radius / 2;
    double depth = 0;
    double trapped = flat.absorptivity;
    for (int i = 0; i < 200; ++i)
    {
        // A moving line source, averaged round the wall. At rest, its finite length limits it.
        const double peclet =
            std::min(std::hypot(speed * wall / (2 * diffusivity), wall / (depth + radius)), 300.0);
        const double lossPerDepth =
            2 * pi * potentialRise / (std::cyl_bessel_i(0, peclet) * std::cyl_bessel_k(0, peclet));
        const double before =
            std::exchange(depth, penetration * (trapped * power - toBoil) / lossPerDepth);
        trapped = absorptivity(trapping * depth / radius);
        if (std::abs(depth - before) < 1e-7 * radius)
        {
            break;
        }
    }
    return {std::hypot(flat.depth, depth), trapped,
            radius * std::pow(flat.absorptivity * power / toBoil, spread)};
}

double Keyhole::absorptivity(double depthOverRadius) const
{
    // The mouth's share of the cavity's whole surface, and of the first reflection.
    const double slant = std::hypot(1.0, depthOverRadius);
    const double mouth = isCone ? 1 / (1 + slant) : 0.5 / (1 + depthOverRadius);
    const double firstEscape = std::pow(slant, isCone ? -3 : -2);
    const double reflected = 1 - wallAbsorptivity;
    return wallAbsorptivity * (1 + reflected * (mouth - firstEscape)) /
           (1 - reflected * (1 - mouth));
}

} // namespace meltTrack
