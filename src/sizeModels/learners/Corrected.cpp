// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Corrected.hpp"

#include "fit/Quantile.hpp"
#include "sizeModels/Folds.hpp"
#include "sizeModels/Scale.hpp"
#include "sizeModels/learners/GaussianProcess.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <ranges>

namespace meltTrack
{

namespace
{

Matrix withColumn(Matrix x, const std::vector<double>& column)
{
    for (std::size_t row = 0; row < x.size(); ++row)
    {
        x[row].push_back(column[row]);
    }
    return x;
}

Estimates sumOf(Estimates bias, const Estimates& simulated)
{
    std::ranges::transform(bias.means, simulated.means, bias.means.begin(), std::plus());
    std::ranges::transform(bias.variances, simulated.variances, bias.variances.begin(),
                           std::plus());
    return bias;
}

// A constant added to a size that is held as a scaled logarithm. A measurement's datum may differ
// from the simulation's, as under powder, which matters most for the smallest pools.
struct Shift
{
    Estimates operator()(Estimates sizes) const
    {
        constexpr double leastShare = 0.15;
        for (double& size : sizes.means)
        {
            size += amount == 0
                        ? 0
                        : std::log(std::max(1 + amount * std::exp(-size * logUnit), leastShare)) /
                              logUnit;
        }
        return sizes;
    }

    double amount; // as a share of the typical size
    double logUnit;
};

// The posterior mean, with a free factor on all sizes and Laplace errors of unknown size.
Shift likelyShift(const Estimates& simulated, const Samples& measured)
{
    constexpr double prior = 0.15;
    constexpr int steps = 30;
    const int settings = settingCount(settingsOf(measured.x));
    std::map<double, double> scores{{0, 0}};
    for (int step = -steps; step <= steps && measured.outputLogUnit > 0; ++step)
    {
        const Shift shift{3 * prior * step / steps, measured.outputLogUnit};
        const std::vector<double> gaps = residualsOf(measured.y, shift(simulated).means);
        const double error =
            meanAbsolute(residualsOf(gaps, std::vector(gaps.size(), median(gaps))));
        scores[shift.amount] =
            -settings * std::log(error + 1e-12) - std::pow(shift.amount / prior, 2) / 2;
    }
    // Most tables share the simulation's datum, so no shift at all is as likely as all others
    // together.
    scores[0] += std::log(std::sqrt(2 * std::numbers::pi) * steps / 3);
    const double best = std::ranges::max(scores | std::views::values);
    double sum = 0;
    double weights = 0;
    for (const auto& [amount, score] : scores)
    {
        sum += amount * std::exp(score - best);
        weights += std::exp(score - best);
    }
    return {sum / weights, measured.outputLogUnit};
}

class Corrected : public Regressor
{
public:
    Corrected(SharedRegressor simulation, Shift shift, SharedRegressor bias)
        : simulation_(std::move(simulation)), shift_(shift), bias_(std::move(bias))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        const Estimates simulated = shift_(simulation_->at(x, withVariances));
        return sumOf(bias_->at(withColumn(x, simulated.means), withVariances), simulated);
    }

    void store(const Record& record) const override
    {
        record.set("type", "corrected");
        record.set("shift", std::vector{shift_.amount, shift_.logUnit});
        simulation_->store(record.section("simulation"));
        bias_->store(record.section("bias"));
    }

private:
    SharedRegressor simulation_;
    Shift shift_;
    SharedRegressor bias_;
};

} // namespace

Learned learnCorrected(const SharedRegressor& simulation, const Samples& measured,
                       std::uint64_t seed)
{
    const Estimates unshifted = simulation->at(measured.x, true);
    const Shift shift = likelyShift(unshifted, measured);
    const Estimates simulated = shift(unshifted);
    const Samples gaps{withColumn(measured.x, simulated.means),
                       residualsOf(measured.y, simulated.means)};

    // Most of the gap is taken for noise until the rows show a pattern in it.
    const double gap = std::max(1e-4, rootMeanSquare(gaps.y));
    const Learned bias = learnGaussianProcess(
        gaps, {.trend = 0.15 * gap, .curve = 0.3 * gap, .noise = 0.8 * gap, .seed = seed});
    return {std::make_shared<Corrected>(simulation, shift, bias.regressor),
            sumOf(bias.heldOut, simulated)};
}

SharedRegressor readCorrected(const Entries& stored, std::size_t inputs)
{
    const std::vector<double> shift = stored.numbers("shift", 2);
    return std::make_shared<Corrected>(readRegressor(stored.section("simulation"), inputs),
                                       Shift{shift[0], shift[1]},
                                       readRegressor(stored.section("bias"), inputs + 1));
}

} // namespace meltTrack
