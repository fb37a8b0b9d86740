// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/CaseTemplate.hpp"

namespace meltTrack
{

// meltNewCase's options by name, as they were typed. Values are in SI units, or end in a unit.
using NewCaseOptions = std::map<std::string, std::string>;

// Writes a case whose mesh and track are sized for one setting, and returns its folder: the given
// one, or else one named after the setting. With the option `run`, solves it and prints the pool.
Path makeNewCase(Path folder, const NewCaseOptions& options, const DictionaryReader& reader);

} // namespace meltTrack
