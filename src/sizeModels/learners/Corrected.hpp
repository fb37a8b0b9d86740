// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// A model of a simulation, plus a Gaussian process for what the measurements add to it. That bias
// may depend on the inputs and on the simulated size. It stays near zero unless the rows show it.
Learned learnCorrected(const SharedRegressor& simulation, const Samples& measured,
                       std::uint64_t seed);
SharedRegressor readCorrected(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
