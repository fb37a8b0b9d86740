// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

namespace meltTrack
{

// Fails, naming the entry, where the process does not fit the mesh.
void checkSetup(const Part& part);

} // namespace meltTrack
