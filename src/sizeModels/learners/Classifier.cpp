// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Classifier.hpp"

#include "sizeModels/Folds.hpp"
#include "sizeModels/learners/Algebra.hpp"

namespace meltTrack
{

namespace
{

constexpr std::size_t mostCentres = 48;

// The prior spread of the log odds, and of their slope along each input.
constexpr double slopeSpread = 5;

Eigen::ArrayXd logistic(const Eigen::ArrayXd& logOdds)
{
    return 1 / (1 + (-logOdds).min(100).exp());
}

} // namespace

Classifier::Classifier(const Samples& samples, Shape shape) : centres_{samples.x.front()}
{
    double most = fit(samples);
    if (shape == Shape::flat)
    {
        return;
    }
    Classifier other = *this;
    other.centres_ = picked(samples.x, spreadRows(samples.x, mostCentres));
    for (const double width : {0.5, 1.0})
    {
        for (const double height : {1.0, 3.0, 9.0})
        {
            other.width_ = width * std::sqrt(samples.inputCount());
            other.height_ = height;
            if (const double evidence = other.fit(samples); evidence > most)
            {
                most = evidence;
                *this = other;
            }
        }
    }
}

Classifier::Classifier(const Entries& stored, std::size_t inputs)
    : centres_(storedRows(stored, "centres", inputs)),
      width_(stored.number("width", Range::positive)),
      height_(stored.number("height")),
      weights_(stored.numbers("weights", 1 + inputs + centres_.size()))
{
}

// Scaled so that every weight has a standard normal prior.
Matrix Classifier::featuresAt(const Matrix& x) const
{
    Matrix features(x.size(), {slopeSpread});
    for (std::size_t row = 0; row < x.size(); ++row)
    {
        for (const double value : x[row])
        {
            features[row].push_back(slopeSpread * value);
        }
        for (const std::vector<double>& centre : centres_)
        {
            features[row].push_back(
                height_ * std::exp(-squaredDistance(x[row], centre) / (2 * width_ * width_)));
        }
    }
    return features;
}

double Classifier::fit(const Samples& samples)
{
    const Dense features = asDense(featuresAt(samples.x));
    const Eigen::ArrayXd labels = asVector(samples.y);
    const auto logPosterior = [&](const Eigen::VectorXd& weights)
    {
        return logistic((2 * labels - 1) * (features * weights).array()).log().sum() -
               weights.squaredNorm() / 2;
    };
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(features.cols());
    for (int step = 0;; ++step)
    {
        const Eigen::ArrayXd chances = logistic(features * weights);
        const Factor curvature = ridgeFactor(features, chances * (1 - chances), 1);
        Eigen::VectorXd move =
            curvature.solve(features.transpose() * (labels - chances).matrix() - weights);
        const double now = logPosterior(weights);
        while (move.norm() > 1e-5 && logPosterior(weights + move) < now)
        {
            move /= 2;
        }
        if (!(move.norm() > 1e-5) || step == 50)
        {
            weights_ = asList(weights);
            return now - curvature.logDeterminant() / 2;
        }
        weights += move;
    }
}

std::vector<double> Classifier::probabilities(const Matrix& x) const
{
    return asList(logistic(asDense(featuresAt(x)) * asVector(weights_)));
}

void Classifier::store(const Record& record) const
{
    record.set("centres", centres_);
    record.set("width", width_);
    record.set("height", height_);
    record.set("weights", weights_);
}

} // namespace meltTrack
