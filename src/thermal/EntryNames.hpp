// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Json.hpp"

#include <set>
#include <string>

namespace meltTrack
{

// The entry that stands for the uniform temperature of 0/T.
constexpr const char* preheatEntry = "initialTemperature";

// For a key path such as sources/laser/power.
nlohmann::json_pointer<std::string> pointerTo(const std::string& entry);

// The key paths of the lone numbers in meltTrackProperties, with the usual ones that it leaves at
// their defaults, and preheatEntry.
std::set<std::string> numberEntries(const Json& properties);

} // namespace meltTrack
