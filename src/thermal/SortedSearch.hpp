// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <span>

namespace meltTrack
{

// How many of some rising values, at least one, are not above a limit. It has no branch that
// depends on them, and so is several times as fast as std::upper_bound for scattered limits.
inline int countUpTo(std::span<const double> rising, double limit)
{
    std::size_t first = 0;
    for (std::size_t left = rising.size(); left > 1; left -= left / 2)
    {
        first += static_cast<std::size_t>(!(limit < rising[first + left / 2])) * (left / 2);
    }
    return static_cast<int>(first) + (limit < rising[first] ? 0 : 1);
}

} // namespace meltTrack
