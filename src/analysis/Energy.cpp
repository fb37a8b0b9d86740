// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/Energy.hpp"

#include "io/Error.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace meltTrack
{

namespace
{

bool mentions(const std::string& name, const Names& words)
{
    return std::ranges::any_of(words, [&](auto& word) { return boost::icontains(name, word); });
}

// The one input that mentions any of the words, or else none.
RowNumbers onlyInput(const Names& inputs, const Names& words)
{
    const RowNumbers found = rowsWhere(
        inputs.size(), [&](std::size_t i)
        { return mentions(inputs[i], words) && !mentions(inputs[i], {"wire", "feed", "gas"}); });
    return found.size() == 1 ? found : RowNumbers();
}

RowNumbers positionsOf(const Names& names, const Names& inputs, std::string_view option)
{
    RowNumbers positions;
    for (const std::string& name : names)
    {
        const auto input = std::ranges::find(inputs, name);
        if (input == inputs.end())
        {
            fail("{} {}: is not one of the inputs, which are {}", option, name,
                 fmt::join(inputs, ", "));
        }
        positions.push_back(input - inputs.begin());
    }
    return positions;
}

RowNumbers likelyPower(const Names& inputs)
{
    const RowNumbers voltage = onlyInput(inputs, {"volt"});
    const RowNumbers current = onlyInput(inputs, {"current"});
    const RowNumbers power = onlyInput(inputs, {"power", "[W]", "(W)"});
    return power.empty() && !voltage.empty() && !current.empty()
               ? RowNumbers{current[0], voltage[0]}
               : power;
}

} // namespace

std::optional<Energy> Energy::find(const Names& inputs, const Names& power,
                                   const std::string& speed)
{
    const RowNumbers powers =
        power.empty() ? likelyPower(inputs) : positionsOf(power, inputs, "-power");
    const RowNumbers speeds = speed.empty()
                                  ? onlyInput(inputs, {"speed", "velocity", "travel", "v_scan"})
                                  : positionsOf({speed}, inputs, "-speed");
    if (powers.empty() || speeds.empty() || std::ranges::count(powers, speeds[0]) > 0)
    {
        return std::nullopt;
    }
    return Energy{powers, speeds[0]};
}

std::vector<double> Energy::of(const Matrix& settings) const
{
    std::vector<double> energies(settings.size());
    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        energies[row] = 1 / settings[row][speed];
        for (const std::size_t input : power)
        {
            energies[row] *= settings[row][input];
        }
    }
    return energies;
}

std::string Energy::formula(const Names& inputs) const
{
    return fmt::format("{} / {}", fmt::join(picked(inputs, power), " × "), inputs[speed]);
}

} // namespace meltTrack
