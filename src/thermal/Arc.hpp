// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"

#include <optional>

namespace meltTrack
{

// A welding arc, which a source may have in place of a power and an absorptivity.
struct Arc
{
    static Arc read(const Entries& source);

    // The share of the power that is left for the surface once the wire has taken its own (W).
    double shareOnSurface(const Entries& source, double wireHeat) const;

    double power;
    double efficiency;
    std::optional<double> dropTemperature;
};

// A source's `power`, or its arc's.
double ratedPower(const Entries& source, Range range);

} // namespace meltTrack
