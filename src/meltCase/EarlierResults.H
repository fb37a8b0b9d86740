// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

#include "Time.H"

namespace meltTrack
{

// Moves files that a run would overwrite to <case>/previous/<n>, or deletes them if the user asked.
void makeRoom(const Foam::Time& runTime, const std::vector<Path>& results, bool overwrite);

// The time folders and function object output from after the current time.
std::vector<Path> laterResults(const Foam::Time& runTime);

} // namespace meltTrack
