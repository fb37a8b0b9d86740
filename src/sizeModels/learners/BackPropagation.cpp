// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/BackPropagation.hpp"

#include "io/Error.hpp"
#include "sizeModels/learners/Network.hpp"
#include "sizeModels/learners/Swarm.hpp"

#include <algorithm>
#include <numeric>

namespace meltTrack
{

namespace
{

constexpr double goal = 1e-5;

Series curveOf(std::string label, std::vector<double> errors)
{
    std::vector<double> steps(errors.size());
    std::iota(steps.begin(), steps.end(), 1);
    return {std::move(label), steps, std::move(errors), Series::Style::line};
}

Learned train(const Samples& samples, const FitSettings& settings, std::uint64_t seed)
{
    const auto network = std::make_shared<Network>(
        samples.inputCount(), settings.hidden.empty() ? std::vector{12} : settings.hidden,
        Activation::tansig);
    Learned learned{network, {}};
    Network::Tape tape(samples.x);
    Random random(seed);
    std::ranges::generate(network->weights(), [&] { return 2 * random.uniform() - 1; });
    if (settings.kind == ModelKind::psoBp)
    {
        const auto fitness = [&](const std::vector<float>& weights)
        {
            network->weights() = weights;
            return network->loss(tape, samples.y);
        };
        const SwarmResult found = flySwarm(fitness, network->weights().size(), random);
        network->weights() = found.best;
        learned.curves.push_back(curveOf("generation", found.history));
    }

    const int epochs = settings.epochs > 0 ? settings.epochs : 1000;
    const auto rate = static_cast<float>(settings.rate > 0 ? settings.rate : 0.1);
    std::vector<float> gradient;
    std::vector<float> memory(2 * network->weights().size());
    std::vector<double> errors{network->loss(tape, samples.y, &gradient)};
    for (int epoch = 1; epoch <= epochs && errors.back() > goal; ++epoch)
    {
        descend({Descent::sgd, epoch, rate, 0}, network->weights(), gradient.data(), memory.data());
        errors.push_back(network->loss(tape, samples.y, &gradient));
        if (!(errors.back() < 1e6))
        {
            fail("the network's training diverged at a rate of {}; give a lower -rate", rate);
        }
    }
    learned.curves.push_back(curveOf("epoch", errors));
    return learned;
}

} // namespace

Learned learnBackPropagation(const Samples& samples, const FitSettings& settings)
{
    Learned learned = train(samples, settings, settings.seed);
    learned.heldOut =
        learnByFolds(samples, settings.seed, [&](const Samples& part, std::uint64_t seed)
                     { return train(part, settings, seed).regressor; })
            .heldOut;
    return learned;
}

std::vector<std::vector<int>> backPropagationLayouts(std::size_t inputs)
{
    std::vector<std::vector<int>> layouts(10);
    auto units = static_cast<int>(std::lround(std::sqrt(inputs + 1)));
    std::ranges::generate(layouts, [&] { return std::vector{++units}; });
    return layouts;
}

} // namespace meltTrack
