// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/CrossValidation.hpp"

#include "io/Error.hpp"
#include "io/Parallel.hpp"
#include "io/Progress.hpp"

#include <atomic>

namespace meltTrack
{

Forecast crossValidate(const Dataset& data, const std::vector<int>& folds,
                       const FitSettings& settings, const Dataset* simulated)
{
    const std::size_t count = data.rowCount();
    Forecast unseen{std::vector(data.outputNames.size(), std::vector<Size>(count)),
                    std::vector<double>(count, NAN), std::vector<double>(data.balling.size(), NAN)};
    Progress progress("Cross-validation");
    std::atomic<int> done = 0;
    const int foldCount = settingCount(folds);
    const auto predictFold = [&](int fold)
    {
        const RowNumbers rows = rowsIn(folds, fold);
        const Forecast own = inContext(
            fmt::format("With fold {} of {} held out", fold + 1, foldCount),
            [&]
            {
                return SizeModel(data.subset(rowsOutside(folds, fold)), settings, simulated)
                    .predict(picked(data.inputs, rows));
            });
        for (std::size_t i = 0; i < rows.size(); ++i)
        {
            for (std::size_t output = 0; output < own.sizes.size(); ++output)
            {
                unseen.sizes[output][rows[i]] = own.sizes[output][i];
            }
            unseen.outside[rows[i]] = own.outside[i];
            if (!own.balling.empty())
            {
                unseen.balling[rows[i]] = own.balling[i];
            }
        }
        progress.update(static_cast<double>(++done) / foldCount);
    };
    onAllCores(foldCount, predictFold);
    return unseen;
}

std::vector<double> crossValidateLogistic(const Dataset& data, const std::vector<int>& folds)
{
    std::vector<double> probabilities(data.rowCount(), NAN);
    const Scales scales(data.inputs, Scaling::zScore);
    for (int fold = 0; fold < settingCount(folds); ++fold)
    {
        const Samples flags = ballingSamples(data.subset(rowsOutside(folds, fold)), scales);
        if (flags.y.empty())
        {
            continue;
        }
        const Classifier logistic(flags, Classifier::Shape::flat);
        for (const std::size_t row : rowsIn(folds, fold))
        {
            probabilities[row] = logistic.probabilities(scales.scaled({data.inputs[row]})).front();
        }
    }
    return probabilities;
}

OutputScores::OutputScores(const Dataset& data, const Forecast& unseen, std::size_t output)
{
    for (const std::size_t row : sizedRows(columnOf(data.outputs, output)))
    {
        if (const Size& size = unseen.sizes[output][row]; !std::isnan(size.value))
        {
            all.add(data.outputs[row][output], size);
            (unseen.outside[row] == 0 ? interpolation : extrapolation)
                .add(data.outputs[row][output], size);
        }
    }
}

ChanceScore unmeltedScore(const Dataset& data, const Forecast& unseen, std::size_t output)
{
    const std::vector<double> values = columnOf(data.outputs, output);
    std::vector<double> happened(values.size());
    std::vector<double> probabilities(values.size());
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        happened[row] = std::isnan(values[row]) ? NAN : 1;
        probabilities[row] = unseen.sizes[output][row].unmelted;
    }
    for (const std::size_t row : sizedRows(values))
    {
        happened[row] = 0;
    }
    return {happened, probabilities};
}

} // namespace meltTrack
