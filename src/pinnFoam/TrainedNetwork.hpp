// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Features.hpp"
#include "pinnFoam/Network.hpp"

namespace meltTrack
{

// The part of a Model that needs LibTorch.
struct TrainedNetwork
{
    Features features;
    Layers layers;
};

} // namespace meltTrack
