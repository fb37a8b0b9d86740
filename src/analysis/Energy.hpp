// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Dataset.hpp"

#include <optional>

namespace meltTrack
{

// The inputs that make up the linear energy density, which is in their own units.
struct Energy
{
    // Names that are not given are looked for: power, or voltage and current; and the speed that
    // is not the wire's. Nothing if either is missing or unclear.
    static std::optional<Energy> find(const Names& inputs, const Names& power,
                                      const std::string& speed);

    std::vector<double> of(const Matrix& settings) const;
    std::string formula(const Names& inputs) const;

    std::vector<std::size_t> power; // their product
    std::size_t speed;
};

} // namespace meltTrack
