// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Torch.hpp"

namespace meltTrack
{

// A multilayer perceptron with one output. Each layer is a matrix whose last column is its bias.
using Layers = std::vector<Tensor>;

Layers randomLayers(int inputs, int width, int hiddenLayers, std::uint64_t seed);

// One pass through the layers and back. It keeps its buffers, so each thread has its own.
// The backward pass is written out because autograd's copies cost as much as these small products.
class NetworkPass
{
public:
    // `inputs` has one column for each point, and ends with a row of ones.
    Tensor forward(const Layers& layers, const Tensor& inputs);

    // The gradient for each layer, given the gradient for each output of the last forward pass.
    const Layers& backward(const Layers& layers, const Tensor& outputGradient);

private:
    void allocate(const Layers& layers, const Tensor& inputs);

    std::vector<Tensor> activations_; // the input of each layer
    std::vector<Tensor> sums_;        // before the activation function
    Tensor upstream_;
    Layers gradients_;
};

} // namespace meltTrack
