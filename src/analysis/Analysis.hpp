// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Dataset.hpp"
#include "sizeModels/FitSettings.hpp"
#include "statistics/Terms.hpp"

#include <optional>

namespace meltTrack
{

struct AnalysisRequest
{
    Path table;
    Names inputs;
    Names outputs;
    Path folder;
    std::optional<SurfaceKind> surface{}; // by default, see usualKind
    FitSettings model{};
    bool fitsModels = true;

    // For the linear energy density; see Energy::find.
    Names power{};
    std::string speed{};
};

// Writes report.html, coefficients.csv, anova.csv and correlations.csv. Earlier ones that differ
// are set aside.
void analyse(const AnalysisRequest& request);

} // namespace meltTrack
