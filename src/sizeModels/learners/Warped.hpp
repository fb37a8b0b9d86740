// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// Fits a power of the output to inputs on linear scales, and answers on the samples' own scales.
// Sizes that fall to nothing at the onset of melting are smooth so, but not in the logarithm.
Learned learnWarped(const Samples& samples, double power,
                    const std::function<Learned(const Samples&)>& learn);
SharedRegressor readWarped(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
