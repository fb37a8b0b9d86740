// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Features.hpp"
#include "pinnFoam/Network.hpp"
#include "pinnFoam/Residual.hpp"
#include "pinnFoam/SmallWindow.hpp"
#include "pinnFoam/Soap.hpp"

#include <gtest/gtest.h>

using namespace meltTrack;

TEST(Gradient, TheBackwardPassEqualsAutograds)
{
    at::manual_seed(1);
    const Layers layers = randomLayers(5, 16, 3, 1);
    const auto withOnes = [](const Tensor& rows)
    { return at::cat({rows, at::ones({1, rows.size(1)})}); };
    const Tensor inputs = withOnes(at::randn({5, 37}));
    const Tensor outputGradient = at::randn({37});

    Layers leaves;
    Tensor signal = inputs;
    for (const Tensor& layer : layers)
    {
        leaves.push_back(layer.clone().requires_grad_());
        signal = leaves.back().mm(signal);
        signal = leaves.size() < layers.size() ? withOnes(at::silu(signal)) : signal[0];
    }
    signal.dot(outputGradient).backward();

    NetworkPass pass;
    EXPECT_TRUE(pass.forward(layers, inputs).allclose(signal, 1e-4, 1e-5));
    const Layers& gradients = pass.backward(layers, outputGradient);
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        EXPECT_TRUE(gradients[i].allclose(leaves[i].grad(), 1e-3, 1e-5)) << i;
    }
}

TEST(Gradient, TheResidualsGradientEqualsFiniteDifferences)
{
    const Domain domain = smallDomain();
    const ProcessWindow window = smallWindow();
    StencilSampler sampler(window, domain, 1);
    Points points(window, Scales(window));
    std::vector<float> values;
    constexpr int count = 200;
    for (int i = 0; i < count; ++i)
    {
        sampler.draw(points, values);
    }
    const Tensor coefficients = viewAsRows(values.data(), count, stencilColumns);
    const Residual residual(window, Scales(window), 0.5e-3);

    // The first point also sets the loss's weight, which is held fixed in the gradient.
    at::manual_seed(1);
    const Tensor rises = at::rand({count, 1}) + 0.01 * at::rand({count, stencilPoints});
    const Tensor gradient = residual(rises, coefficients).gradient;
    const Tensor change = 1e-4 * gradient.sign();
    change.select(1, 0).zero_();
    const double difference =
        residual(rises + change, coefficients).value - residual(rises - change, coefficients).value;
    EXPECT_NEAR(difference / 2 / (gradient * change).sum().item<double>(), 1, 0.01);
}

TEST(Soap, SolvesAnIllConditionedProblem)
{
    at::manual_seed(1);
    const Tensor mixing = at::randn({8, 8}) * at::logspace(0, -2, 8);
    const Tensor target = at::randn({4, 8});
    const Tensor weights = at::zeros({4, 8});
    Soap soap(weights);
    constexpr int steps = 1500;
    for (int step = 0; step < steps; ++step)
    {
        soap.step((weights - target).mm(mixing).mm(mixing.t()), 0.05 * (1 - 1.0 * step / steps));
    }
    EXPECT_LT((weights - target).abs().max().item<double>(), 0.01);
}
