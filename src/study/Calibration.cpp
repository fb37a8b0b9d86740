// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Calibration.hpp"

#include "io/Progress.hpp"
#include "study/Replica.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iostream>

namespace meltTrack
{

namespace
{

// Until a column's own scatter is known: a share of a size, and kelvin.
constexpr double usualSizeUncertainty = 0.05;
constexpr double usualTemperatureUncertainty = 2;

// No scatter counts as less than this share of those, which is about the solver's own error.
constexpr double leastScatter = 0.1;

constexpr int mostPasses = 5;

// In kelvin, or for a size nearly the logarithm of the ratio. It stays finite, and keeps its
// slope, where a track does not melt.
double misfitOf(const Measured& series, double simulated, double measured)
{
    if (series.isTemperature())
    {
        return simulated - measured;
    }
    constexpr double floor = 0.1;
    const double ratio = simulated / measured;
    const double misfit = (1 + floor) * std::log((std::max(ratio, 0.0) + floor) / (1 + floor)) +
                          3 * std::min(ratio, 0.0);

    // Far off, its square grows only linearly, so that one odd track does not rule the fit.
    constexpr double farOff = 0.15;
    return misfit * std::sqrt(2 / (1 + std::hypot(1, misfit / farOff)));
}

class Weighing
{
public:
    explicit Weighing(const CalibrationPlan& plan) : plan_(&plan)
    {
        for (const Measured& series : plan.series)
        {
            assumed_.push_back(series.uncertainty.value_or(
                series.isTemperature() ? usualTemperatureUncertainty : usualSizeUncertainty));
        }
        scatter_ = assumed_;
    }

    std::vector<double> misfits(std::vector<double> simulated) const
    {
        for (std::size_t i = 0; i < simulated.size(); ++i)
        {
            const Reading& reading = plan_->readings[i];
            simulated[i] = misfitOf(plan_->series[reading.series], simulated[i], reading.value) /
                           scatter_[reading.series];
        }
        return simulated;
    }

    // Weighs each column by its own scatter, if all have enough rows and no stated uncertainty.
    // Returns whether that shifted the weights between them much.
    bool learn(const std::vector<double>& misfits)
    {
        constexpr double fewestRows = 8;
        std::vector<double> squares(scatter_.size());
        std::vector<double> counts(scatter_.size());
        for (std::size_t i = 0; i < misfits.size(); ++i)
        {
            squares[plan_->readings[i].series] += misfits[i] * misfits[i];
            ++counts[plan_->readings[i].series];
        }
        if (std::ranges::min(counts) < fewestRows ||
            std::ranges::any_of(plan_->series, [](const Measured& series)
                                { return series.uncertainty.has_value(); }))
        {
            return false;
        }
        std::vector<double> shifts;
        for (std::size_t i = 0; i < scatter_.size(); ++i)
        {
            const double found = std::max(scatter_[i] * std::sqrt(squares[i] / counts[i]),
                                          leastScatter * assumed_[i]);
            shifts.push_back(found / std::exchange(scatter_[i], found));
        }
        hasLearnt_ = true;
        return std::ranges::max(shifts) > 1.25 * std::ranges::min(shifts);
    }

    double leastVariance() const { return hasLearnt_ ? 1 : leastScatter * leastScatter; }

private:
    const CalibrationPlan* plan_;
    std::vector<double> assumed_;
    std::vector<double> scatter_;
    bool hasLearnt_ = false;
};

class Search
{
public:
    Search(const CalibrationPlan& plan, const Study& study)
        : plan_(&plan), replica_(plan, study), weighing_(plan), offsets_(plan.readings.size())
    {
    }

    Calibration run()
    {
        Calibration result;
        std::ranges::transform(plan_->unknowns, std::back_inserter(fit_.values), &Unknown::start);
        replica_.resize(fit_.values);
        result.before = replica_.simulate({fit_.values}, false).front();
        for (int pass = 0; pass < mostPasses; ++pass)
        {
            refit();
            const bool hasOtherWeights = weighing_.learn(fit_.misfits);
            if (!replica_.resize(fit_.values) && !hasOtherWeights)
            {
                break;
            }
        }
        // Rough meshes have about the right slopes. What they lack changes slowly, and is added.
        for (int pass = 0; pass < mostPasses; ++pass)
        {
            const std::vector<double> from = fit_.values;
            if (replica_.hasRoughMeshes())
            {
                const std::vector<double> fine = replica_.simulate({from}, false).front();
                const std::vector<double> rough = replica_.simulate({from}, true).front();
                std::ranges::transform(fine, rough, offsets_.begin(), std::minus());
            }
            refit();
            if (std::ranges::equal(from, fit_.values,
                                   [](double a, double b) { return std::abs(a - b) < 0.02; }))
            {
                break;
            }
        }

        result.shares = fit_.values;
        result.after = replica_.simulate({fit_.values}, false).front();
        result.verdicts = replica_.verdicts();
        const auto spare = static_cast<double>(std::ssize(fit_.misfits) - std::ssize(fit_.values));
        result.errorsAreAssumed = spare < 3;
        const double variance = std::max(spare > 0 ? sumOfSquares(fit_.misfits) / spare : 0,
                                         result.errorsAreAssumed ? 1 : weighing_.leastVariance());
        result.covariance = fit_.unitCovariance;
        for (std::vector<double>& row : result.covariance)
        {
            std::ranges::transform(row, row.begin(),
                                   [&](double value) { return value * variance; });
        }
        return result;
    }

private:
    void refit()
    {
        const auto misfits = [&](const Matrix& sets)
        {
            Matrix found = replica_.simulate(sets, true);
            for (std::vector<double>& simulated : found)
            {
                std::ranges::transform(simulated, offsets_, simulated.begin(), std::plus());
                simulated = weighing_.misfits(simulated);
            }
            showProgress(sets.front());
            return found;
        };
        fit_ = leastSquaresOfMany(misfits, fit_.values,
                                  {.probe = 0.02, .smallestMove = 1.5e-3, .smallestGain = 0.1});
    }

    void showProgress(std::span<const double> shares)
    {
        if (clock_.elapsedSeconds() > lastShown_ + 5)
        {
            lastShown_ = clock_.elapsedSeconds();
            std::cout << fmt::format("Fitting for {:.0f} s, now at", lastShown_);
            for (std::size_t i = 0; i < shares.size(); ++i)
            {
                std::cout << fmt::format("  {} {:.4g}", plan_->unknowns[i].name,
                                         plan_->unknowns[i].valueAt(shares[i]));
            }
            std::cout << '\n' << std::flush;
        }
    }

    const CalibrationPlan* plan_;
    Replica replica_;
    Weighing weighing_;
    std::vector<double> offsets_;
    Fit fit_;
    Progress clock_{"Fitting"};
    double lastShown_ = 0;
};

} // namespace

Calibration calibrate(const CalibrationPlan& plan, const Study& study)
{
    return Search(plan, study).run();
}

void applyCalibration(const CalibrationPlan& plan, const Calibration& result,
                      const CaseTemplate& original)
{
    Json changes = plan.changesAt(result.shares);
    for (Json& value : changes)
    {
        value = std::stod(fmt::format("{:.5g}", value.get<double>()));
    }
    const CaseTexts changed = original.with(changes).changedFiles;
    std::vector<Output> outputs;
    for (const auto& [file, text] : changed)
    {
        outputs.emplace_back(original.folder() / file,
                             [&](const Path& target) { writeText(target, text); });
    }
    writeKeepingEarlier(original.folder(), outputs);
    std::cout << "Wrote the fitted values into the case\n";
}

} // namespace meltTrack
