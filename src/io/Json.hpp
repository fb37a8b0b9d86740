// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace meltTrack
{

// Ordered, because the first source and the order of parameters carry meaning.
using Json = nlohmann::ordered_json;

} // namespace meltTrack
