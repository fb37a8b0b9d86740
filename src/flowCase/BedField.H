// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include "fvMesh.H"

namespace meltTrack
{

// The share of each of the grid's cells that holds metal at time 0: that of 0/alpha.metal if there
// is one, or else the plate with the particles of meltTrackProperties.
std::vector<double> initialFill(const Foam::fvMesh& mesh, const Part& part);

// Writes the latter as 0/alpha.metal.
void writeBed(const Foam::fvMesh& mesh, bool overwrite);

} // namespace meltTrack
