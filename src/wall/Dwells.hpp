// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/TrackMesh.hpp"

namespace meltTrack
{

// The whole seconds to wait before each pass, so that the surface under it has cooled to the
// process's interpass temperature. They come from solving the build.
std::vector<double> findDwells(const Process& process, const TrackMesh& mesh,
                               double initialTemperature);

} // namespace meltTrack
