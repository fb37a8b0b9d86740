// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <utility>

namespace meltTrack
{

class Entries;

// Evaporation into a vacuum (Hertz and Knudsen), less the 18 % that returns (Anisimov, 1968).
struct Vapour
{
    // Nothing unless the material has all three entries.
    static std::optional<Vapour> read(const Entries& material);

    // Pa, of the saturated vapour.
    double pressure(double temperature) const;

    // W/m2 from a surface at a temperature.
    double flux(double temperature) const;

    // W/m2 from a surface that lies behind a resistance (m2 K/W) from metal at a temperature, and
    // its derivative by that temperature.
    std::pair<double, double> fluxThrough(double resistance, double temperature) const;

    double boilingPoint;
    double heat;      // J/kg
    double molarMass; // kg/mol
};

} // namespace meltTrack
