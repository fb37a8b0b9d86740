// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Learn.hpp"

#include "sizeModels/learners/BackPropagation.hpp"
#include "sizeModels/learners/Blend.hpp"
#include "sizeModels/learners/BoostedTrees.hpp"
#include "sizeModels/learners/Corrected.hpp"
#include "sizeModels/learners/GaussianProcess.hpp"
#include "sizeModels/learners/Perceptron.hpp"
#include "sizeModels/learners/PowerLaw.hpp"
#include "sizeModels/learners/Warped.hpp"

namespace meltTrack
{

namespace
{

// A network has no variances. It borrows a plane's, which grow away from the data.
Learned withVariances(Learned network, const Samples& samples)
{
    const Learned plane = learnPowerLaw(samples);
    network.regressor = blendOf({plane.regressor, network.regressor}, {0, 1});
    network.heldOut.variances = plane.heldOut.variances;
    return network;
}

Learned learnAutomatic(const Samples& samples, const FitSettings& settings)
{
    return stack({{"gp", learnGaussianProcess(samples, {0.6, 0.4, 0.2, true, settings.seed}), 1},
                  {"gp on linear scales", learnWarped(samples, {1, 1}, [&](const Samples& s) { return learnGaussianProcess(s, {0.6, 0.4, 0.2, true, settings.seed}); }), 1},
                  {"powerLaw", learnPowerLaw(samples), 1},
                  {"mlp", learnPerceptron(samples, {.seed = settings.seed}), 1},
                  {"trees", learnBoostedTrees(samples, settings.seed), 1}},
                 samples);
}

} // namespace

Learned learn(const Samples& samples, const FitSettings& settings)
{
    switch (settings.kind)
    {
    case ModelKind::mlp:
        return withVariances(learnPerceptron(samples, settings), samples);
    case ModelKind::bp:
    case ModelKind::psoBp:
        return withVariances(learnBackPropagation(samples, settings), samples);
    case ModelKind::gp:
        return learnGaussianProcess(samples, {.averages = false});
    case ModelKind::powerLaw:
        return learnPowerLaw(samples);
    default:
        return learnAutomatic(samples, settings);
    }
}

Learned learnWithBias(const Samples& measured, const Samples& simulated, const FitSettings& settings)
{
    const Learned simulation = learn(simulated, settings);
    Learned corrected = learnCorrected(simulation.regressor, measured, settings.seed);
    corrected.curves = simulation.curves;
    if (settings.kind != ModelKind::automatic || measured.y.size() < 2 * measured.inputCount() + 2)
    {
        return corrected;
    }
    // Enough measurements can outvote a simulation that misleads.
    return stack({{"corrected simulation", corrected, 3},
                  {"measurements alone", learnAutomatic(measured, settings), 1}},
                 measured);
}

} // namespace meltTrack
