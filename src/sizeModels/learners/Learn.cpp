// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Learn.hpp"

#include "sizeModels/Scale.hpp"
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

Learned withVariancesOf(const Learned& lender, Learned learned)
{
    learned.regressor = blendOf({lender.regressor, learned.regressor}, {0, 1});
    learned.heldOut.variances = lender.heldOut.variances;
    return learned;
}

// Where noise hides little, the scale matters: also tries linear scales, with the output and with
// its square, and keeps the least held-out error.
Learned onBestScales(const Samples& samples, const std::function<Learned(const Samples&)>& fit)
{
    const auto errorOf = [&](const Learned& learned)
    { return meanAbsolute(residualsOf(samples.y, learned.heldOut.means)); };
    constexpr double smooth = 0.1; // of the output's spread
    Learned best = fit(samples);
    if (errorOf(best) > smooth || samples.outputLogUnit == 0 ||
        samples.y.size() < 10 * samples.inputCount())
    {
        return best;
    }
    for (const double power : {1, 2})
    {
        const Learned other = learnWarped(samples, power, fit);
        if (errorOf(other) < errorOf(best))
        {
            best = other;
        }
    }
    return best;
}

Learned learnProcess(const Samples& samples, const ProcessOptions& options)
{
    return onBestScales(samples, [&](const Samples& scaled)
                        { return learnGaussianProcess(scaled, options); });
}

Learned learnAutomatic(const Samples& samples, const FitSettings& settings)
{
    const ProcessOptions process{.seed = settings.seed, .mostAnchors = settings.mostAnchors};

    // Trees know nothing of trends, so they must earn their weight from the data.
    return stack({{"gp", learnProcess(samples, process), 3},
                  {"powerLaw", learnRobustPowerLaw(samples, settings.seed), 3},
                  {"mlp", learnPerceptron(samples, {.seed = settings.seed}), 3},
                  {"trees", learnBoostedTrees(samples, settings.seed), 1}},
                 samples);
}

} // namespace

Learned learn(const Samples& samples, const FitSettings& settings)
{
    // A network has no variances. It borrows a plane's, which grow away from the data.
    switch (settings.kind)
    {
    case ModelKind::mlp:
        return withVariancesOf(learnPowerLaw(samples),
                               onBestScales(samples, [&](const Samples& scaled)
                                            { return learnPerceptron(scaled, settings); }));
    case ModelKind::bp:
    case ModelKind::psoBp:
        return withVariancesOf(learnPowerLaw(samples), learnBackPropagation(samples, settings));
    case ModelKind::gp:
        return learnProcess(samples, {.averages = false, .mostAnchors = settings.mostAnchors});
    case ModelKind::powerLaw:
        return learnPowerLaw(samples);
    default:
        return learnAutomatic(samples, settings);
    }
}

Learned learnWithBias(const Samples& measured, const Samples& simulated,
                      const FitSettings& settings)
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
