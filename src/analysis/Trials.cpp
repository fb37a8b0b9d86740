// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/Trials.hpp"

#include "fit/Random.hpp"
#include "io/Error.hpp"

#include <numeric>
#include <set>

namespace meltTrack
{

std::vector<double> Trial::predicted(std::size_t output) const
{
    std::vector<double> values(data.rowCount(), NAN);
    for (const std::size_t row : sizedRows(columnOf(data.outputs, output)))
    {
        values[row] = unseen.sizes[output][row].value;
    }
    return values;
}

Trials::Trials(Dataset data, FitSettings settings)
    : data_(std::move(data)), settings_(std::move(settings))
{
    const std::vector<int> folds = foldsOf(data_.inputs, foldCount, settings_.seed);
    const std::vector<int> numbers = settingsOf(data_.inputs);
    settingCount_ = settingCount(numbers);
    std::vector<int> ranks(settingCount_);
    std::iota(ranks.begin(), ranks.end(), 0);
    Random(settings_.seed + 1).shuffle(ranks);
    for (std::size_t row = 0; row < folds.size(); ++row)
    {
        places_[data_.tableRows[row]] = {folds[row], ranks[numbers[row]]};
    }
}

Trial Trials::run(const Dataset& variant, double share) const
{
    // A row whose outputs are blank is predicted, but teaches nothing.
    Dataset shown = variant;
    std::vector<int> folds(variant.rowCount());
    std::set<int> seen;
    for (std::size_t row = 0; row < folds.size(); ++row)
    {
        const Place& place = places_.at(variant.tableRows[row]);
        folds[row] = place.fold;
        if (place.rank < share * settingCount_)
        {
            seen.insert(place.rank);
        }
        else
        {
            std::ranges::fill(shown.outputs[row], NAN);
        }
    }
    Trial trial{variant,
                {std::vector(variant.outputNames.size(), std::vector<Size>(folds.size())), {}, {}},
                static_cast<double>(seen.size()) * (1 - 1.0 / std::min(foldCount, settingCount_))};
    try
    {
        trial.unseen = crossValidate(shown, folds, settings_);
    }
    catch (const Error& fault)
    {
        trial.fault = fault.what();
    }
    return trial;
}

} // namespace meltTrack
