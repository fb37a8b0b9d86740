// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Skin.hpp"

namespace meltTrack
{

// Gives each patch its beam power less what evaporates, and finds the temperature of its surface.
void heatSkin(FlowState& state, Skin& skin, double step);

// Takes away the metal that heatSkin has evaporated.
void removeVapour(FlowState& state, const Skin& skin, double step);

// Convection and radiation, from all the metal's surface within the mesh. They are slow, so the
// span may be many steps.
void coolSurfaces(FlowState& state, double span);

// The same through patches, whose h may be so high as to stand in for more metal.
class ExposedPatches
{
public:
    // It refers to the state.
    explicit ExposedPatches(FlowState& state);

    void cool(double step);

private:
    FlowState* state_;
    std::vector<std::pair<int, Surface>> faces_;
};

} // namespace meltTrack
