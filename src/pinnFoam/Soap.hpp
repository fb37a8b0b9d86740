// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Torch.hpp"

namespace meltTrack
{

// The SOAP optimiser for one matrix: Adam in the eigenbasis of Shampoo's preconditioner
// (Vyas et al., arXiv 2409.11321).
class Soap
{
public:
    explicit Soap(const Tensor& weights);

    void step(const Tensor& gradient, double rate);

private:
    void refreshBases();

    Tensor weights_;
    Tensor mean_;
    Tensor rotatedVariance_;
    std::array<Tensor, 2> covariance_; // of the rows and of the columns
    std::array<Tensor, 2> basis_;
    int stepCount_ = 0;
};

} // namespace meltTrack
