// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "thermal/Domain.hpp"

#include <optional>
#include <span>

namespace meltTrack
{

// Models and labels record the case that they belong to, in terms that do not depend on the cell
// size: {properties, bounds, boundaries, initialTemperature}.
Json recordCase(const Json& properties, const Domain& domain, std::span<const double> temperature);

// The part of that record which any mesh can give.
Json recordBounds(const Box& bounds);

// Names the first entry in which a case differs from a stored record, in the sections that the
// case has. `varied` lists key paths of the properties that may differ.
std::optional<std::string> firstDifference(const Json& stored, const Json& current,
                                           const std::vector<std::string>& varied);

} // namespace meltTrack
