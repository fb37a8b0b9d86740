// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Points.hpp"
#include "pinnFoam/Torch.hpp"

namespace meltTrack
{

// Turns points into the network's inputs, and its output into a rise of the Kirchhoff potential.
// Tensors hold one column for each point. A stored model depends on every constant in here.
class Features
{
public:
    // A mirrored model is even across the track.
    Features(const ProcessWindow& window, bool isMirrored);

    bool isMirrored() const { return isMirrored_; }
    int count() const;

    // Ends with a row of ones, which carries the first layer's bias.
    Tensor inputs(const Tensor& points) const;

    struct Rise
    {
        Tensor value; // in units of Scales::potential, and zero at time 0
        Tensor slope; // its derivative by the output
    };
    static Rise rise(const Tensor& points, const Tensor& output);

private:
    bool isMirrored_;
    bool hasBead_;
    bool cools_;
    int parameterCount_;
};

// Points as a tensor with the rows of PointColumn.
Tensor asColumns(const Points& points, std::size_t first, std::size_t count);

} // namespace meltTrack
