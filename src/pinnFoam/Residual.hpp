// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Stencils.hpp"
#include "pinnFoam/Torch.hpp"

namespace meltTrack
{

// A loss, and its derivative by each rise of the potential that went into it.
struct Loss
{
    double value;
    Tensor gradient;
};

// The mean square of the stencils' energy balances, each relative to the local potential.
class Residual
{
public:
    // `cellSize` is that of the cells round the pool.
    Residual(const ProcessWindow& window, const Scales& scales, double cellSize);

    // Both have one row for each stencil: its points' rises, and its StencilColumns.
    Loss operator()(const Tensor& rises, const Tensor& coefficients) const;

private:
    // Rows of the material's table at each rise.
    Tensor lookUp(const Tensor& rise) const;

    double lowestRise_;
    double inverseSpacing_;
    Tensor table_;
};

// The mean square error against labelled rises, scaled likewise.
Loss labelLoss(const Tensor& rises, const Tensor& labelled);

} // namespace meltTrack
