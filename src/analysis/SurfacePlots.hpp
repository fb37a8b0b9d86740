// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "analysis/SurfaceSection.hpp"

namespace meltTrack
{

// The fit and its residuals, then one-factor, interaction and surface plots.
void addSurfacePlots(Page& page, const FittedOutput& fitted);

} // namespace meltTrack
