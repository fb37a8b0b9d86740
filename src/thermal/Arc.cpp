// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Arc.hpp"

#include <fmt/format.h>

namespace meltTrack
{

Arc Arc::read(const Entries& source)
{
    for (const char* key : {"power", "absorptivity", "keyhole"})
    {
        if (source.has(key))
        {
            source.reject(key, "is for a beam; an arc has a current, a voltage and an efficiency");
        }
    }
    const Entries arc = source.section("arc");
    arc.allowOnly({"current", "voltage", "voltageSlope", "efficiency", "dropTemperature"});
    const double current = arc.number("current", Range::positive);
    const double voltage = arc.number("voltage", Range::positive) +
                           current * arc.numberOr("voltageSlope", 0, Range::notNegative);
    constexpr double highestVoltage = 100;
    if (voltage > highestVoltage)
    {
        arc.reject("voltage", fmt::format("would be {:g} V at {:g} A, and no welding arc has over "
                                          "{:g} V. Are the two swapped?",
                                          voltage, current, highestVoltage));
    }
    return {current * voltage, arc.number("efficiency", Range::fraction),
            arc.has("dropTemperature") ? std::optional(arc.number("dropTemperature", Range::kelvin))
                                       : std::nullopt};
}

double Arc::shareOnSurface(const Entries& source, double wireHeat) const
{
    const double share = efficiency - wireHeat / power;
    if (share < 0)
    {
        source.reject("arc", fmt::format("gives {:.4g} W, but the wire takes {:.4g} W to melt",
                                         efficiency * power, wireHeat));
    }
    return share;
}

double ratedPower(const Entries& source, Range range)
{
    return source.has("arc") ? Arc::read(source).power : source.number("power", range);
}

} // namespace meltTrack
