// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"
#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// Fits the settings' kind of model. The result always has variances.
Learned learn(const Samples& samples, const FitSettings& settings);

// Fits that kind to the simulation, and corrects it by the measurements.
Learned learnWithBias(const Samples& measured, const Samples& simulated,
                      const FitSettings& settings);

} // namespace meltTrack
