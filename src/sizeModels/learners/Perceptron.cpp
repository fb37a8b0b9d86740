// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Perceptron.hpp"

#include "fit/Random.hpp"
#include "io/Error.hpp"
#include "sizeModels/Scale.hpp"
#include "sizeModels/learners/Network.hpp"
#include "sizeModels/learners/PowerLaw.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr std::size_t largestBatch = 32;
constexpr std::array<double, 4> usualRates{0.01, 0.05, 0.1, 0.01}; // for each Descent

// `roughness` is the mean square error of a plane, which bounds the noise from above.
SharedRegressor train(const Samples& samples, const FitSettings& settings, double roughness,
                      std::uint64_t seed)
{
    const auto network = std::make_shared<Network>(
        samples.inputCount(), settings.hidden.empty() ? std::vector{32, 32} : settings.hidden,
        Activation::relu);
    Random random(seed);
    std::ranges::transform(network->fanIns(), network->weights().begin(), [&](int fanIn)
                           { return (2 * random.uniform() - 1) * std::sqrt(3.0 / (fanIn + 8)); });

    const std::size_t rows = samples.y.size();
    const std::size_t batch = std::min(rows, largestBatch);
    const std::size_t usualSteps = std::min<std::size_t>(1200, 400 + 16 * rows) + rows;
    const std::size_t steps = settings.epochs > 0 ? settings.epochs * rows / batch : usualSteps;
    const double rate =
        settings.rate > 0 ? settings.rate : usualRates[static_cast<int>(settings.descent)];
    RowNumbers order = rowsWhere(rows, [](std::size_t) { return true; });
    Network::Tape tape(Matrix(batch, samples.x.front()));
    std::vector<double> y(batch);
    std::vector<float> gradient;
    std::vector<float> memory(2 * network->weights().size());
    double recentLoss = roughness;
    for (std::size_t step = 0, next = 0; step < steps; ++step)
    {
        for (std::size_t i = 0; i < batch; ++i, next = (next + 1) % rows)
        {
            if (next == 0 && batch < rows)
            {
                random.shuffle(order);
            }
            std::ranges::copy(samples.x[order[next]], &tape.signals[0][i * samples.inputCount()]);
            y[i] = samples.y[order[next]];
        }
        recentLoss = std::lerp(recentLoss, network->loss(tape, y, &gradient), 0.02);

        // A normal prior on the weights pulls in proportion to the noise, whose variance lies
        // between the training error and the plane's. So smooth tables are hardly held back.
        const double decay = 2 * std::sqrt(recentLoss * roughness) / static_cast<double>(rows);
        const double left = 1 - static_cast<double>(step) / static_cast<double>(steps);
        descend({settings.descent, static_cast<int>(step + 1), static_cast<float>(rate * left),
                 static_cast<float>(decay)},
                network->weights(), gradient.data(), memory.data());
    }
    if (!(recentLoss < 1e3))
    {
        fail("the network's training diverged at a rate of {}; give a lower -rate", rate);
    }
    return network;
}

} // namespace

Learned learnPerceptron(const Samples& samples, const FitSettings& settings)
{
    const double error =
        rootMeanSquare(residualsOf(samples.y, learnPowerLaw(samples).heldOut.means));
    const double roughness = std::min(1.0, error * error);
    return learnByFolds(samples, settings.seed, [&](const Samples& part, std::uint64_t seed)
                        { return train(part, settings, roughness, seed); });
}

std::vector<std::vector<int>> perceptronLayouts()
{
    return {
        {4}, {8}, {16}, {32}, {64}, {32, 32}, {32, 32, 32}, {32, 32, 32, 32}, {32, 32, 32, 32, 32}};
}

} // namespace meltTrack
