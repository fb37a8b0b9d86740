// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// Box-Cox powers: 0 keeps a logarithmic scale, and 1 turns it back into a linear one.
struct Powers
{
    double inputs;
    double output;
};

// Fits on other scales than the samples' own, and answers on theirs, without variances. Sizes that
// fall to nothing at the onset of melting are smooth on a linear scale, but not on a logarithmic one.
Learned learnWarped(const Samples& samples, Powers powers, const std::function<Learned(const Samples&)>& learn);
SharedRegressor readWarped(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
