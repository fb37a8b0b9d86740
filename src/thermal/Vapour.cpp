// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Vapour.hpp"

#include "io/Entries.hpp"

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

constexpr double gasConstant = 8.314462618;
constexpr double atmosphere = 101325;
constexpr double escapingShare = 0.82;

} // namespace

std::optional<Vapour> Vapour::read(const Entries& material)
{
    if (!material.has("boilingPoint") && !material.has("vaporisationHeat") &&
        !material.has("molarMass"))
    {
        return std::nullopt;
    }
    const Vapour vapour{material.number("boilingPoint", Range::kelvin),
                        material.number("vaporisationHeat", Range::positive),
                        material.number("molarMass", Range::positive)};
    if (vapour.molarMass > 1)
    {
        material.reject("molarMass", "is too large; its unit is kg/mol");
    }
    if (vapour.heat < 1e5)
    {
        material.reject("vaporisationHeat", "is too small; its unit is J/kg");
    }
    return vapour;
}

double Vapour::pressure(double temperature) const
{
    return atmosphere *
           std::exp(heat * molarMass / gasConstant * (1 / boilingPoint - 1 / temperature));
}

double Vapour::flux(double temperature) const
{
    return escapingShare * heat * pressure(temperature) *
           std::sqrt(molarMass / (2 * std::numbers::pi * gasConstant * temperature));
}

std::pair<double, double> Vapour::fluxThrough(double resistance, double temperature) const
{
    // Down here the flux is about a millionth of that at the boiling point, or less.
    if (temperature < 0.4 * boilingPoint)
    {
        return {0, 0};
    }
    // Newton's method on the surface's temperature, which it nears from above. Far hotter, the flux
    // is no longer convex.
    for (double surface = std::min(temperature, 3 * boilingPoint);;)
    {
        const double outflow = flux(surface);
        const double slope = outflow * (heat * molarMass / (gasConstant * surface) - 0.5) / surface;
        const double correction =
            (surface + resistance * outflow - temperature) / (1 + resistance * slope);
        if (!(correction > 1e-3))
        {
            return {outflow - slope * correction, slope / (1 + resistance * slope)};
        }
        surface -= correction;
    }
}

} // namespace meltTrack
