// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include <span>

namespace meltTrack
{

// The losses of the plate's outer cells, whose faces never change.
class PlateLosses
{
public:
    // `excluded` lists cells by index, in rising order.
    PlateLosses(const Part& part, const std::vector<std::size_t>& excluded);

    // Returns the energy lost (J).
    double apply(double step, std::span<double> enthalpy, std::span<const double> potential);

private:
    // Most of the surface is nearly at rest, so a loss is kept until its cell has changed.
    struct Rate
    {
        std::size_t cell;
        double inverseVolume;
        double atEnthalpy;
        double watts;
    };

    const Material* material_;
    double enthalpyTolerance_;
    std::vector<Rate> rates_;
    std::vector<CellLoss> losses_;
};

} // namespace meltTrack
