// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Skin.hpp"

namespace meltTrack
{

// Pa, of the vapour that leaves a patch.
double recoilPressure(const FlowSetup& setup, const Skin::Patch& patch);

// Of a patch's cell, as tension changes along the surface.
Vec3 marangoniAcceleration(const FlowState& state, const Skin& skin, const Skin::Patch& patch);

} // namespace meltTrack
