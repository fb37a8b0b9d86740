// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"
#include "sizeModels/Scale.hpp"
#include "sizeModels/learners/Classifier.hpp"

#include <optional>

namespace meltTrack
{

// A predicted output with its 90 % interval.
struct Size
{
    // What a normal distribution's 90 % interval reaches to, in standard deviations.
    static constexpr double reach = 1.6448536269514722;

    // With the chance of no melt taken in: each figure is 0 if that is likely enough.
    Size overall() const;

    // These three hold if the metal melts.
    double value = NAN;
    double lower = NAN;
    double upper = NAN;
    double unmelted = 0; // a probability
};

// The accuracy rates, in %, that a network's layers reach on held-out rows.
struct LayoutTrial
{
    std::vector<int> hidden;
    double lowest;
    double mean;
    double highest;
};

// What a fit tells besides the model. It is not stored.
struct FitNotes
{
    std::string summary;
    std::vector<LayoutTrial> trials;
    std::vector<Series> curves;
    std::vector<double> surprises; // each measured row's held-out error over its spread, or NaN
};

// Which values of an output are sizes to fit: not blank, nor zero in a column without negatives.
RowNumbers sizedRows(const std::vector<double>& values);

// The model of one output.
class Response
{
public:
    Response() = default;

    // The inputs are scaled, and the output is as in the tables. Either set may be empty.
    Response(const Samples& measured, const Samples& simulated, const FitSettings& settings);
    Response(const Entries& stored, std::size_t inputs);

    std::vector<Size> at(const Matrix& x, bool withIntervals) const;
    void store(const Record& record) const;

    const Scale& scale() const { return scale_; }
    const FitNotes& notes() const { return notes_; }
    bool knowsUnmelted() const { return unmelted_.has_value(); }

private:
    Learned searchLayouts(const Samples& judged, FitSettings settings,
                          const std::function<Learned(const FitSettings&)>& fit);
    std::vector<double> calibrate(const Samples& judged, const Estimates& heldOut);

    Scale scale_;
    SharedRegressor regressor_;
    double reach_ = Size::reach; // of the interval, in the regressor's standard deviations
    std::optional<Classifier> unmelted_;
    FitNotes notes_;
};

} // namespace meltTrack
