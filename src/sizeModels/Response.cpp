// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Response.hpp"

#include "fit/Quantile.hpp"
#include "sizeModels/Scores.hpp"
#include "sizeModels/learners/BackPropagation.hpp"
#include "sizeModels/learners/Learn.hpp"
#include "sizeModels/learners/Perceptron.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace meltTrack
{

namespace
{

Samples joined(Samples first, const Samples& second)
{
    first.x.insert(first.x.end(), second.x.begin(), second.x.end());
    first.y.insert(first.y.end(), second.y.begin(), second.y.end());
    return first;
}

std::optional<Classifier> unmeltedClassifier(const Samples& all)
{
    Samples labelled = all.subset(
        rowsWhere(all.y.size(), [&](std::size_t row) { return !std::isnan(all.y[row]); }));
    if (sizedRows(labelled.y).size() == labelled.y.size())
    {
        return std::nullopt;
    }
    std::ranges::transform(labelled.y, labelled.y.begin(), [](double size) { return size == 0; });
    return Classifier(labelled);
}

} // namespace

Size Size::overall() const
{
    return {unmelted > 0.5 ? 0 : value, unmelted > 0.05 ? 0 : lower, unmelted > 0.95 ? 0 : upper,
            unmelted};
}

RowNumbers sizedRows(const std::vector<double>& values)
{
    const bool isSigned = std::ranges::any_of(values, [](double value) { return value < 0; });
    return rowsWhere(values.size(), [&](std::size_t row)
                     { return !std::isnan(values[row]) && (isSigned || values[row] != 0); });
}

Response::Response(const Samples& measured, const Samples& simulated, const FitSettings& settings)
    : unmelted_(unmeltedClassifier(joined(measured, simulated)))
{
    const RowNumbers measuredRows = sizedRows(measured.y);
    Samples own = measured.subset(measuredRows);
    Samples other = simulated.subset(sizedRows(simulated.y));
    scale_ = Scale::of(joined(own, other).y,
                       settings.isBackPropagation() ? Scaling::range : Scaling::zScore);
    for (Samples* samples : {&own, &other})
    {
        std::ranges::transform(samples->y, samples->y.begin(),
                               [&](double y) { return scale_.scaled(y); });
        samples->outputLogUnit = scale_.logUnit();
    }
    const bool learnsBias = settings.merge == Merge::bias && !own.y.empty() && !other.y.empty();
    const auto fit = [&](const FitSettings& with)
    { return learnsBias ? learnWithBias(own, other, with) : learn(joined(own, other), with); };

    // Either way the held-out estimates start with those of the measured rows.
    const Samples& judged = own.y.empty() ? other : own;
    const Learned learned =
        settings.searchesLayers ? searchLayouts(judged, settings, fit) : fit(settings);
    regressor_ = learned.regressor;
    notes_.summary = learned.summary;
    notes_.curves = learned.curves;
    const std::vector<double> surprises = calibrate(judged, learned.heldOut);
    notes_.surprises.assign(measured.y.size(), NAN);
    for (std::size_t i = 0; i < measuredRows.size(); ++i)
    {
        notes_.surprises[measuredRows[i]] = surprises[i];
    }
}

Learned Response::searchLayouts(const Samples& judged, FitSettings settings,
                                const std::function<Learned(const FitSettings&)>& fit)
{
    Learned best;
    double bestAccuracy = 0;
    for (const std::vector<int>& hidden : settings.isBackPropagation()
                                              ? backPropagationLayouts(judged.inputCount())
                                              : perceptronLayouts())
    {
        settings.hidden = hidden;
        Learned learned = fit(settings);
        Score score;
        for (std::size_t row = 0; row < judged.y.size(); ++row)
        {
            score.add(scale_.restored(judged.y[row]),
                      {scale_.restored(learned.heldOut.means[row])});
        }
        notes_.trials.push_back(
            {hidden, score.lowestAccuracy(), score.accuracy(), score.highestAccuracy()});
        if (!best.regressor || score.accuracy() > bestAccuracy)
        {
            bestAccuracy = score.accuracy();
            best = std::move(learned);
            best.summary = fmt::format("hidden layers ({})", fmt::join(hidden, " "));
        }
    }
    return best;
}

// Widens or narrows the intervals until they hold 90 % of the held-out rows. Few rows pin that
// quantile down badly, so there Student's t counts for more.
std::vector<double> Response::calibrate(const Samples& judged, const Estimates& heldOut)
{
    std::vector<double> surprises = residualsOf(judged.y, heldOut.means);
    std::vector<double> sizes(surprises.size());
    for (std::size_t row = 0; row < surprises.size(); ++row)
    {
        surprises[row] /= std::sqrt(heldOut.variances[row]);
        sizes[row] = std::abs(surprises[row]);
    }
    const double settings = settingCount(settingsOf(judged.x));
    const double byTheory =
        quantile(boost::math::students_t(settings), 0.95) * rootMeanSquare(sizes);
    const double byCount = quantile(sizes, 0.9 * (1 + 1 / settings));
    reach_ = std::lerp(byTheory, byCount, settings / (settings + 20));
    return surprises;
}

Response::Response(const Entries& stored, std::size_t inputs)
    : scale_(Scales(stored, "scale", 1)[0]),
      regressor_(readRegressor(stored.section("regressor"), inputs)),
      reach_(stored.number("reach", Range::notNegative))
{
    if (regressor_->at({std::vector<double>(inputs)}, true).variances.empty())
    {
        stored.reject("regressor", "is damaged: it gives no variance");
    }
    if (stored.has("unmelted"))
    {
        unmelted_.emplace(stored.section("unmelted"), inputs);
    }
}

void Response::store(const Record& record) const
{
    Scales(scale_).store(record, "scale");
    record.set("reach", reach_);
    regressor_->store(record.section("regressor"));
    if (unmelted_)
    {
        unmelted_->store(record.section("unmelted"));
    }
}

std::vector<Size> Response::at(const Matrix& x, bool withIntervals) const
{
    const Estimates estimates = regressor_->at(x, withIntervals);
    const std::vector<double> unmelted =
        unmelted_ ? unmelted_->probabilities(x) : std::vector<double>(x.size());
    std::vector<Size> sizes(x.size());
    for (std::size_t row = 0; row < x.size(); ++row)
    {
        const double mean = estimates.means[row];
        const double half = withIntervals ? reach_ * std::sqrt(estimates.variances[row]) : NAN;
        sizes[row] = {scale_.restored(mean), scale_.restored(mean - half),
                      scale_.restored(mean + half), unmelted[row]};
    }
    return sizes;
}

} // namespace meltTrack
