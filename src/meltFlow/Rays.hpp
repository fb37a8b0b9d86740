// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"
#include "thermal/Ranks.hpp"

namespace meltTrack
{

// Where a beam's power goes, in the mesh without its mirror images.
struct Light
{
    struct Hit
    {
        int cell; // a wet one
        double power;
    };

    std::vector<Hit> hits;
    double beam = 0; // W
    double escaped = 0;
};

// Traces a beam down through the gas, from one reflection to the next. No metal may lie at or
// above the layer `ceiling`. The ranks share the rays, and all get the result of one rank alone.
Light traceBeam(const FlowState& state, std::size_t source, const Vec3& position, double power,
                const BeamShape& shape, int ceiling, const Ranks& ranks);

} // namespace meltTrack
