// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/SizeModel.hpp"

#include "io/Error.hpp"
#include "io/Parallel.hpp"
#include "sizeModels/DataChecks.hpp"
#include "sizeModels/learners/PowerLaw.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr std::size_t rowsAtOnce = 200;

Dataset farFrom(const Dataset& measured, const Dataset& simulated, double near)
{
    Dataset both = measured;
    both.append(simulated);
    const Scales scales(both.inputs, Scaling::range);
    const Matrix taken = scales.scaled(measured.inputs);
    const Matrix offered = scales.scaled(simulated.inputs);
    const auto isClose = [&](double one, double other)
    { return std::abs(one - other) <= 2 * near + 1e-12; };
    const auto isFar = [&](std::size_t row)
    {
        return std::ranges::none_of(taken, [&](const auto& point)
                                    { return std::ranges::equal(point, offered[row], isClose); });
    };
    return simulated.subset(rowsWhere(offered.size(), isFar));
}

// Drawn towards zero where few rows show it.
double correlationOf(const std::vector<double>& one, const std::vector<double>& other)
{
    const RowNumbers rows =
        rowsWhere(one.size(), [&](std::size_t row) { return !std::isnan(one[row] + other[row]); });
    double sum = 0;
    for (const std::size_t row : rows)
    {
        sum += one[row] * other[row];
    }
    const double size =
        std::sqrt(sumOfSquares(picked(one, rows)) * sumOfSquares(picked(other, rows)));
    const auto count = static_cast<double>(rows.size());
    return size > 0 ? sum / size * count / (count + 5) : 0;
}

} // namespace

Samples ballingSamples(const Dataset& data, const Scales& scales)
{
    const RowNumbers rows = rowsWhere(data.balling.size(), [&](std::size_t row)
                                      { return !std::isnan(data.balling[row]); });
    return {scales.scaled(picked(data.inputs, rows)), picked(data.balling, rows)};
}

SizeModel::SizeModel(const Dataset& data, const FitSettings& settings, const Dataset* simulated)
    : settings_(settings), known_(data), responses_(data.outputNames.size())
{
    Dataset added = simulated != nullptr ? *simulated : data.subset({});
    if (settings.merge == Merge::drop && data.rowCount() > 0)
    {
        added = farFrom(data, added, settings.near);
    }
    checkRowCounts(data, added);
    known_.append(added);
    scales_ =
        Scales(known_.inputs, settings.isBackPropagation() ? Scaling::range : Scaling::zScore);
    outlineData();

    const auto samplesOf = [&](const Dataset& rows, std::size_t output)
    {
        return Samples{scales_.scaled(rows.inputs), columnOf(rows.outputs, output),
                       scales_.logUnits()};
    };
    onAllCores(responses_.size(),
               [&](int output)
               {
                   responses_[output] =
                       Response(samplesOf(data, output), samplesOf(added, output), settings);
               });
    for (std::size_t output = 0; output < responses_.size(); ++output)
    {
        if (data.isSimulated || sizedRows(columnOf(data.outputs, output)).empty())
        {
            simulatedOutputs_.push_back(data.outputNames[output]);
        }
        std::vector<double>& row = correlations_.emplace_back(responses_.size());
        std::ranges::transform(responses_, row.begin(),
                               [&](const Response& other)
                               {
                                   return correlationOf(responses_[output].notes().surprises,
                                                        other.notes().surprises);
                               });
        row[output] = 1;
    }
    if (const Samples flags = ballingSamples(data, scales_); !flags.y.empty())
    {
        balling_.emplace(flags);
    }
    if (settings.merge == Merge::bias)
    {
        correctKnownRows(data.rowCount());
    }
}

void SizeModel::correctKnownRows(std::size_t first)
{
    const Forecast forecast = predict(
        {known_.inputs.begin() + static_cast<std::ptrdiff_t>(first), known_.inputs.end()}, false);
    for (std::size_t row = first; row < known_.rowCount(); ++row)
    {
        for (std::size_t output = 0; output < responses_.size(); ++output)
        {
            known_.outputs[row][output] = forecast.sizes[output][row - first].overall().value;
        }
    }
}

void SizeModel::outlineData()
{
    for (std::size_t input = 0; input < inputNames().size(); ++input)
    {
        const auto [low, high] = std::ranges::minmax(columnOf(known_.inputs, input));
        ranges_.push_back({low, high});
    }
    const Matrix x = scales_.scaled(known_.inputs);
    leverage_ = learnPowerLaw({x, std::vector<double>(x.size())}).regressor;
    mostLeverage_ = std::ranges::max(leverage_->at(x, true).variances) * (1 + 1e-6);
}

Forecast SizeModel::predict(const Matrix& inputs, bool withIntervals) const
{
    const std::size_t count = inputs.size();
    Forecast forecast{std::vector(responses_.size(), std::vector<Size>(count)),
                      std::vector<double>(count, NAN),
                      std::vector<double>(balling_ ? count : 0, NAN)};
    onAllCores((count + rowsAtOnce - 1) / rowsAtOnce,
               [&](int block)
               {
                   RowNumbers rows;
                   for (std::size_t row = block * rowsAtOnce;
                        row < std::min(count, (block + 1) * rowsAtOnce); ++row)
                   {
                       if (!hasBlank(inputs[row]))
                       {
                           forecast.outside[row] = 1;
                           rows.push_back(row);
                       }
                   }
                   predictBlock(inputs, rows, withIntervals, forecast);
               });
    return forecast;
}

void SizeModel::predictBlock(const Matrix& inputs, const RowNumbers& rows, bool withIntervals,
                             Forecast& forecast) const
{
    Matrix x = scales_.scaled(picked(inputs, rows));
    const RowNumbers places =
        picked(rows, rowsWhere(x.size(), [&](std::size_t i) { return !hasBlank(x[i]); }));
    std::erase_if(x, hasBlank);
    if (x.empty())
    {
        return;
    }
    const auto scatter = [&](const auto& values, auto& into)
    {
        for (std::size_t i = 0; i < places.size(); ++i)
        {
            into[places[i]] = values[i];
        }
    };
    for (std::size_t output = 0; output < responses_.size(); ++output)
    {
        scatter(responses_[output].at(x, withIntervals), forecast.sizes[output]);
    }
    if (balling_)
    {
        scatter(balling_->probabilities(x), forecast.balling);
    }
    const auto isWithin = [](double value, const std::array<double, 2>& range)
    {
        const double rounding = 1e-6 * (range[1] - range[0]);
        return value >= range[0] - rounding && value <= range[1] + rounding;
    };
    const std::vector<double> leverages = leverage_->at(x, true).variances;
    for (std::size_t i = 0; i < places.size(); ++i)
    {
        const bool isInside = leverages[i] <= mostLeverage_ &&
                              std::ranges::equal(inputs[places[i]], ranges_, isWithin);
        forecast.outside[places[i]] = isInside ? 0 : 1;
    }
}

} // namespace meltTrack
