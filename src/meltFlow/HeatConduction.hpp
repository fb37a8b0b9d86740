// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"

namespace meltTrack
{

// Explicit steps of dH/dt = laplacian(u) in the metal, whatever its shape.
class HeatConduction
{
public:
    // It refers to the state.
    explicit HeatConduction(FlowState& state);

    double longestStep() const { return longestStep_; }

    // In as many steps as that takes. No metal may lie at or above the layer `ceiling`.
    void advance(double span, int ceiling);

private:
    struct FixedFace
    {
        int cell;
        double potential;
    };

    void takeStep(double step, const CellBlock& block);

    FlowState* state_;
    double longestStep_;
    std::vector<double> potential_;
    std::vector<FixedFace> fixedFaces_;
};

} // namespace meltTrack
