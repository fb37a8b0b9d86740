// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Response.hpp"

namespace meltTrack
{

// How predicted sizes compare with actual ones. All but R² are in %, and NaN without rows.
class Score
{
public:
    void add(double actual, const Size& predicted);

    std::size_t count() const { return actual_.size(); }
    double meanError() const; // the mean absolute percentage error
    double accuracy() const { return 100 - meanError(); }
    double lowestAccuracy() const;
    double highestAccuracy() const;
    double rSquared() const;
    double coverage() const; // of the intervals

private:
    std::vector<double> actual_;
    std::vector<double> errors_; // in %, where the actual value is not zero
    double squares_ = 0;
    double covered_ = 0;
};

// How probabilities compare with what happened. Pairs with a NaN do not count.
struct ChanceScore
{
    ChanceScore(const std::vector<double>& happened, const std::vector<double>& probabilities);

    std::size_t count = 0;
    std::size_t events = 0;
    double accuracy = 0; // in %, deciding at one half
    double brier = 0;    // the mean square error
    double auc = 0;      // the chance that an event is ranked above a non-event
};

} // namespace meltTrack
