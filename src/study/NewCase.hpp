// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/CommandLine.hpp"
#include "study/CaseTemplate.hpp"

namespace meltTrack
{

// Writes a case whose mesh and track are sized for one setting, and returns its folder: the given
// one, or else one named after the setting. With the option `run`, solves it and prints the pool.
Path makeNewCase(Path folder, const CommandLine& line, const DictionaryReader& reader);

} // namespace meltTrack
