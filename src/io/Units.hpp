// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string_view>

namespace meltTrack
{

enum class Quantity
{
    plain,
    length,
    speed,
    power,
    temperature,
    massFlow
};

// A number in SI units, from one such as 0.8 or 800mm/s.
double parseQuantity(std::string_view text, Quantity kind);

} // namespace meltTrack
