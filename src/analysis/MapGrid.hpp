// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Plot.hpp"
#include "sizeModels/Dataset.hpp"

namespace meltTrack
{

// Even steps over the values that one input takes.
std::vector<double> stepsOver(const Matrix& runs, std::size_t input);

// Settings on a grid over two inputs, with the others held.
class MapGrid
{
public:
    MapGrid(const Matrix& runs, std::vector<double> held, std::size_t across, std::size_t up);

    const Matrix& settings() const { return settings_; }

    // Shades a value for each setting, and marks the runs.
    Plot plot(std::string title, std::string xLabel, std::string yLabel,
              std::vector<double> values) const;

private:
    std::vector<double> xs_;
    std::vector<double> ys_;
    Series runs_;
    Matrix settings_;
};

} // namespace meltTrack
