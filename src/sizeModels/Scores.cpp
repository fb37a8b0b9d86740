// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Scores.hpp"

#include <algorithm>

namespace meltTrack
{

void Score::add(double actual, const Size& predicted)
{
    actual_.push_back(actual);
    if (actual != 0)
    {
        errors_.push_back(100 * std::abs(predicted.value / actual - 1));
    }
    squares_ += (predicted.value - actual) * (predicted.value - actual);
    covered_ += actual >= predicted.lower && actual <= predicted.upper ? 1 : 0;
}

double Score::meanError() const
{
    return meanOf(errors_);
}

double Score::lowestAccuracy() const
{
    return errors_.empty() ? NAN : 100 - std::ranges::max(errors_);
}

double Score::highestAccuracy() const
{
    return errors_.empty() ? NAN : 100 - std::ranges::min(errors_);
}

double Score::rSquared() const
{
    const double total = sumOfSquares(residualsOf(actual_, std::vector(count(), meanOf(actual_))));
    return total > 0 ? 1 - squares_ / total : NAN;
}

double Score::coverage() const
{
    return 100 * covered_ / static_cast<double>(count());
}

ChanceScore::ChanceScore(const std::vector<double>& happened,
                         const std::vector<double>& probabilities)
{
    std::array<std::vector<double>, 2> given;
    for (std::size_t row = 0; row < happened.size(); ++row)
    {
        if (const double error = probabilities[row] - happened[row]; !std::isnan(error))
        {
            given[happened[row] == 0 ? 0 : 1].push_back(probabilities[row]);
            accuracy += std::abs(error) < 0.5 ? 100 : 0;
            brier += error * error;
        }
    }
    std::ranges::sort(given[0]);
    for (const double probability : given[1])
    {
        const auto ties = std::ranges::equal_range(given[0], probability);
        auc += static_cast<double>(ties.begin() - given[0].begin()) +
               0.5 * static_cast<double>(ties.size());
    }
    events = given[1].size();
    count = events + given[0].size();
    accuracy /= static_cast<double>(count);
    brier /= static_cast<double>(count);
    auc /= static_cast<double>(events * given[0].size());
}

} // namespace meltTrack
