// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Response.hpp"

namespace meltTrack
{

struct Forecast
{
    std::vector<std::vector<Size>> sizes; // outputs by rows; NaN where an input is unusable
    std::vector<double> outside;          // 1 beyond the data, else 0; NaN where an input is blank
    std::vector<double> balling;          // probabilities; empty if the model has none
};

// Sizes from settings, in the units of the table that it was fitted to.
class SizeModel
{
public:
    // Fails, naming the cause, on data that cannot carry a model.
    explicit SizeModel(const Dataset& data, const FitSettings& settings = {},
                       const Dataset* simulated = nullptr);

    static SizeModel load(const Path& file);
    void save(const Path& file) const;

    // Searches are faster without intervals.
    Forecast predict(const Matrix& inputs, bool withIntervals = true) const;

    const Names& inputNames() const { return known_.inputNames; }
    const Names& outputNames() const { return known_.outputNames; }
    const FitSettings& settings() const { return settings_; }
    const Response& response(std::size_t output) const { return responses_[output]; }
    const Scales& inputScales() const { return scales_; }
    bool knowsBalling() const { return balling_.has_value(); }

    // The rows that it rests on. Simulated ones whose bias was learned are corrected for it.
    const Dataset& knownRows() const { return known_; }
    std::array<double, 2> rangeOf(std::size_t input) const { return ranges_[input]; }

    // The outputs for which it saw no measurement.
    const Names& simulatedOutputs() const { return simulatedOutputs_; }

    // Between the errors of two outputs.
    double correlation(std::size_t one, std::size_t other) const
    {
        return correlations_[one][other];
    }

private:
    SizeModel() = default;

    void outlineData();
    void correctKnownRows(std::size_t first);
    void predictBlock(const Matrix& inputs, const RowNumbers& rows, bool withIntervals,
                      Forecast& forecast) const;

    FitSettings settings_;
    Dataset known_;
    Names simulatedOutputs_;
    Scales scales_;
    std::vector<Response> responses_;
    std::optional<Classifier> balling_;
    Matrix correlations_;

    // The data lie within a box, and within an ellipsoid that follows inputs that move together.
    std::vector<std::array<double, 2>> ranges_;
    SharedRegressor leverage_;
    double mostLeverage_ = 0;
};

// The rows with a balling flag, as a classifier takes them.
Samples ballingSamples(const Dataset& data, const Scales& scales);

} // namespace meltTrack
