// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Network.hpp"

#include <ATen/CPUGeneratorImpl.h>

#include <cmath>

namespace meltTrack
{

Layers randomLayers(int inputs, int width, int hiddenLayers, std::uint64_t seed)
{
    const at::Generator generator = at::detail::createCPUGenerator(seed);
    Layers layers;
    for (int i = 0; i <= hiddenLayers; ++i)
    {
        const int from = i == 0 ? inputs : width;
        const bool isOutput = i == hiddenLayers;
        const Tensor layer = at::randn({isOutput ? 1 : width, from + 1}, generator);
        layer.mul_((isOutput ? 0.1 : 1.0) / std::sqrt(from)).select(1, from).zero_();
        layers.push_back(layer);
    }
    return layers;
}

void NetworkPass::allocate(const Layers& layers, const Tensor& inputs)
{
    const std::int64_t points = inputs.size(1);
    activations_.assign(1, inputs);
    sums_.clear();
    for (std::size_t i = 1; i < layers.size(); ++i)
    {
        activations_.push_back(inputs.new_ones({layers[i].size(1), points}));
        sums_.push_back(inputs.new_empty({layers[i - 1].size(0), points}));
    }
    upstream_ = at::empty_like(sums_.front());
    gradients_.resize(layers.size());
}

Tensor NetworkPass::forward(const Layers& layers, const Tensor& inputs)
{
    if (activations_.empty() || activations_.front().size(1) != inputs.size(1))
    {
        allocate(layers, inputs);
    }
    activations_.front() = inputs;
    for (std::size_t i = 0; i < sums_.size(); ++i)
    {
        at::mm_out(sums_[i], layers[i], activations_[i]);
        Tensor units = activations_[i + 1].slice(0, 0, -1);
        at::silu_out(units, sums_[i]);
    }
    return at::mv(activations_.back().t(), layers.back()[0]);
}

const Layers& NetworkPass::backward(const Layers& layers, const Tensor& outputGradient)
{
    Tensor sumGradient = outputGradient.unsqueeze(0);
    for (std::size_t i = layers.size(); i-- > 0;)
    {
        gradients_[i] = at::mm(sumGradient, activations_[i].t());
        if (i > 0)
        {
            at::mm_out(upstream_, layers[i].slice(1, 0, -1).t(), sumGradient);
            sumGradient = at::silu_backward_out(sums_[i - 1], upstream_, sums_[i - 1]);
        }
    }
    return gradients_;
}

} // namespace meltTrack
