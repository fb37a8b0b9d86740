// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Soap.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr double meanDecay = 0.95;
constexpr double varianceDecay = 0.99;
constexpr int stepsBetweenRefreshes = 10;
constexpr double tiny = 1e-12;

} // namespace

Soap::Soap(const Tensor& weights)
    : weights_(weights), mean_(at::zeros_like(weights)), rotatedVariance_(at::zeros_like(weights))
{
    for (int side = 0; side < 2; ++side)
    {
        basis_[side] = at::eye(weights.size(side), weights.options());
        covariance_[side] = at::zeros_like(basis_[side]);
    }
}

void Soap::step(const Tensor& gradient, double rate)
{
    ++stepCount_;
    const auto rotate = [&](const Tensor& matrix)
    { return basis_[0].t().mm(matrix).mm(basis_[1]); };
    mean_.lerp_(gradient, 1 - meanDecay);
    rotatedVariance_.lerp_(rotate(gradient).square_(), 1 - varianceDecay);

    const double biasCorrection =
        std::sqrt(1 - std::pow(varianceDecay, stepCount_)) / (1 - std::pow(meanDecay, stepCount_));
    const Tensor direction = rotate(mean_).div_(rotatedVariance_.sqrt().add_(tiny));
    weights_.addmm_(basis_[0].mm(direction), basis_[1].t(), 1, -rate * biasCorrection);

    covariance_[0].addmm_(gradient, gradient.t(), varianceDecay);
    covariance_[1].addmm_(gradient.t(), gradient, varianceDecay);
    if (stepCount_ % stepsBetweenRefreshes == 1)
    {
        refreshBases();
    }
}

// One step of power iteration, with the directions kept in order of their eigenvalues.
void Soap::refreshBases()
{
    for (int side = 0; side < 2; ++side)
    {
        const Tensor image = covariance_[side].mm(basis_[side]);
        const Tensor order = (basis_[side] * image).sum(0).argsort(0, true);
        rotatedVariance_ = rotatedVariance_.index_select(side, order);
        basis_[side] =
            std::get<0>(at::linalg_qr(image.add_(basis_[side], tiny).index_select(1, order)));
    }
}

} // namespace meltTrack
