// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/CrossValidation.hpp"

#include <map>

namespace meltTrack
{

// Rows, and what models that never saw their settings predict for them.
struct Trial
{
    Score score(std::size_t output) const { return OutputScores(data, unseen, output).all; }

    // NaN in rows that are not scored, such as unmelted ones.
    std::vector<double> predicted(std::size_t output) const;

    Dataset data;
    Forecast unseen;
    double settingsSeen = 0; // by one model, on average
    std::string fault{};     // why a fold could not be fitted, if one could not
};

// Cross-validates one table in many ways, always on the same folds.
class Trials
{
public:
    static constexpr int foldCount = 5;

    Trials(Dataset data, FitSettings settings);

    const Dataset& data() const { return data_; }
    const FitSettings& settings() const { return settings_; }

    // `variant` holds rows of the table, with its columns in any roles. Models learn from that
    // share of the settings, and a smaller share is part of a larger one.
    Trial run(const Dataset& variant, double share = 1) const;

private:
    struct Place
    {
        int fold;
        int rank; // of its setting, in a random order
    };

    Dataset data_;
    FitSettings settings_;
    int settingCount_ = 0;
    std::map<std::size_t, Place> places_; // by row of the table
};

} // namespace meltTrack
