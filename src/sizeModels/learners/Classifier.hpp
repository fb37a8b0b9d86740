// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// The probability of a yes: logistic regression with a normal prior on its weights. Besides the
// inputs it has bumps spread over the data, whose width and height the evidence chooses.
class Classifier
{
public:
    enum class Shape
    {
        curved,
        flat // no bumps: plain logistic regression
    };

    // y is 0 or 1.
    explicit Classifier(const Samples& samples, Shape shape = Shape::curved);
    Classifier(const Entries& stored, std::size_t inputs);

    std::vector<double> probabilities(const Matrix& x) const;
    void store(const Record& record) const;

private:
    Matrix featuresAt(const Matrix& x) const;

    // Returns the log of the evidence.
    double fit(const Samples& samples);

    Matrix centres_;
    double width_ = 1;
    double height_ = 0;
    std::vector<double> weights_;
};

} // namespace meltTrack
