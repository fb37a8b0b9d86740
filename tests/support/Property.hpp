// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace meltTrack
{

// A random number within a property.
inline double anyBetween(double low, double high)
{
    constexpr int steps = 100'000;
    return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, steps + 1)) / steps;
}

} // namespace meltTrack
