// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>

namespace meltTrack
{

// The value that leaves a cell for the next one, at second order and without new extremes (minmod).
inline double upwindValue(const double* value, int downstream, double courant = 0)
{
    const double behind = *value - value[-downstream];
    const double ahead = value[downstream] - *value;
    const double slope =
        std::max(std::min(behind, ahead), 0.0) + std::min(std::max(behind, ahead), 0.0);
    return *value + slope * (1 - courant) / 2;
}

} // namespace meltTrack
