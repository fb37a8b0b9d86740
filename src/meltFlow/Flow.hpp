// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/HeatConduction.hpp"
#include "meltFlow/Rays.hpp"
#include "meltFlow/SurfaceHeat.hpp"
#include "meltFlow/Transport.hpp"

#include <functional>

namespace meltTrack
{

// Melting metal with a free surface, in time. Flow is solved in the melt alone. Every rank holds
// the whole state, and all must make the same calls.
class Flow
{
public:
    // At time 0 the state needs only its fill and enthalpy. It refers to both arguments.
    Flow(FlowState& state, const Ranks& ranks);

    // Fails if the solution diverges.
    void advanceTo(double time, const std::function<void()>& afterStep = [] {});

    // For any speed at all.
    double longestStep() const { return longestStep_; }

    // The height of the lowest point that light reached in the last step; the mesh's top if none.
    double lowestLit() const;

    long steps() const { return steps_; }
    long pressureIterations() const { return momentum_.iterations(); }

private:
    double stableStep() const;
    void takeStep(double step);
    void shine(double step);
    void penetrate(const Source& source, const Light::Hit& hit, double step);
    void findCeiling();

    FlowState* state_;
    const Ranks* ranks_;
    Melt melt_;
    Skin skin_;
    HeatConduction conduction_;
    ExposedPatches patches_;
    Momentum momentum_;
    Transport transport_;
    double longestStep_;
    int ceiling_; // the lowest layer above all metal
    long steps_ = 0;
};

} // namespace meltTrack
