// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/DataChecks.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"
#include "sizeModels/Response.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

// Below the step from millimetres to centimetres, and above what a poor simulation is off by.
constexpr double suspiciousRatio = 7;

std::size_t settingsWithSize(const Dataset& data, std::size_t output)
{
    return settingCount(settingsOf(picked(data.inputs, sizedRows(columnOf(data.outputs, output)))));
}

std::vector<double> sizesOf(const Dataset& data, std::size_t output)
{
    const std::vector<double> values = columnOf(data.outputs, output);
    return picked(values, sizedRows(values));
}

void checkVaries(const Dataset& data, const std::string& name, const std::vector<double>& values,
                 std::string_view role)
{
    if (std::ranges::min(values) == std::ranges::max(values))
    {
        fail("{}: the {} {} is constant at {:g}, so nothing can be learned about it; leave it out",
             data.source, role, name, values.front());
    }
}

void checkUnits(const Dataset& measured, const Dataset& simulated, const std::string& name,
                const std::vector<double>& own, const std::vector<double>& other)
{
    if (own.empty() || other.empty())
    {
        return;
    }
    const double ratio = std::abs(quantile(own, 0.5) / quantile(other, 0.5));
    const bool overlap = quantile(own, 0.25) <= quantile(other, 0.75) &&
                         quantile(other, 0.25) <= quantile(own, 0.75);
    if (!overlap && (ratio > suspiciousRatio || ratio < 1 / suspiciousRatio))
    {
        fail("{} seems to be in different units: its median is {:g} in {} and {:g} in {}. Give the "
             "sweep's column the `scale` of the measured one",
             name, quantile(own, 0.5), measured.source, quantile(other, 0.5), simulated.source);
    }
}

} // namespace

void checkRowCounts(const Dataset& measured, const Dataset& simulated)
{
    const std::size_t inputs = measured.inputNames.size();
    for (std::size_t output = 0; output < measured.outputNames.size(); ++output)
    {
        const auto require = [&](const Dataset& data, std::size_t least)
        {
            if (const std::size_t count = settingsWithSize(data, output); count < least)
            {
                fail("{}: has too few rows: {} has a size at {} distinct settings, and a fit to {} "
                     "inputs needs {}",
                     data.source, data.outputNames[output], count, inputs, least);
            }
        };
        if (settingsWithSize(simulated, output) == 0)
        {
            require(measured, inputs + 2);
            continue;
        }
        require(simulated, inputs + 2);
        require(measured, settingsWithSize(measured, output) > 0 ? 2 : 0);
    }
}

void checkData(const Dataset& data, const Dataset* simulated)
{
    const Dataset other = simulated != nullptr ? *simulated : data.subset({});
    checkRowCounts(data, other);
    Dataset both = data;
    both.append(other);
    for (std::size_t input = 0; input < data.inputNames.size(); ++input)
    {
        checkVaries(data, data.inputNames[input], columnOf(both.inputs, input), "input");
        checkUnits(data, other, data.inputNames[input], columnOf(data.inputs, input),
                   columnOf(other.inputs, input));
    }
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        checkVaries(data, data.outputNames[output], sizesOf(both, output), "output");
        checkUnits(data, other, data.outputNames[output], sizesOf(data, output),
                   sizesOf(other, output));
    }
}

} // namespace meltTrack
