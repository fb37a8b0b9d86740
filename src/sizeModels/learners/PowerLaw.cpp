// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/PowerLaw.hpp"

#include "fit/Quantile.hpp"
#include "sizeModels/Scale.hpp"
#include "sizeModels/learners/Algebra.hpp"

namespace meltTrack
{

namespace
{

// Just enough to share an effect between inputs that move together.
constexpr double ridge = 1e-6;

class PowerLaw : public Regressor
{
public:
    PowerLaw(std::vector<double> coefficients, Dense covariance)
        : coefficients_(std::move(coefficients)), covariance_(std::move(covariance))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        const Dense design = withOnes(x);
        return {asList(design * asVector(coefficients_)),
                withVariances ? asList(1 + quadraticForms(design, covariance_).array())
                              : std::vector<double>()};
    }

    void store(const Record& record) const override
    {
        record.set("type", "powerLaw");
        record.set("coefficients", coefficients_);
        record.set("covariance", asRows(covariance_));
    }

private:
    std::vector<double> coefficients_;
    Dense covariance_;
};

SharedRegressor fitRobustly(const Samples& samples, std::uint64_t /*seed*/)
{
    const Dense design = withOnes(samples.x);
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(design.rows());
    for (int round = 0;; ++round)
    {
        const Factor gram = ridgeFactor(design, weights, ridge);
        const Eigen::VectorXd coefficients =
            gram.solve(design.transpose() * weights.cwiseProduct(asVector(samples.y)));
        if (round == 10)
        {
            return std::make_shared<PowerLaw>(asList(coefficients), gram.inverse());
        }
        // Twice the median miss is Huber's usual 1.345 standard deviations.
        const Eigen::ArrayXd misses =
            (design * coefficients - asVector(samples.y)).array().abs() + 1e-12;
        weights = (2 * quantile(asList(misses), 0.5) / misses).min(1);
    }
}

} // namespace

Learned learnPowerLaw(const Samples& samples)
{
    const Dense design = withOnes(samples.x);
    const Factor gram = ridgeFactor(design, Eigen::VectorXd::Ones(design.rows()), ridge);
    const auto law = std::make_shared<PowerLaw>(
        asList(gram.solve(design.transpose() * asVector(samples.y))), gram.inverse());

    const std::vector<int> settings = settingsOf(samples.x);
    std::vector<double> counts(settingCount(settings));
    std::vector<double> sums(counts.size());
    Estimates heldOut = law->at(samples.x, true);
    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        ++counts[settings[row]];
        sums[settings[row]] += samples.y[row] - heldOut.means[row];
    }
    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        const double leverage = heldOut.variances[row] - 1;
        const double without = leverage / std::max(1e-9, 1 - counts[settings[row]] * leverage);
        heldOut.means[row] -= without * sums[settings[row]];
        heldOut.variances[row] = 1 + without;
    }
    return {law, heldOut};
}

Learned learnRobustPowerLaw(const Samples& samples, std::uint64_t seed)
{
    return {fitRobustly(samples, seed), learnByFolds(samples, seed, fitRobustly).heldOut};
}

SharedRegressor readPowerLaw(const Entries& stored, std::size_t inputs)
{
    const Matrix covariance = storedRows(stored, "covariance", inputs + 1);
    if (covariance.size() != inputs + 1)
    {
        stored.reject("covariance", "is damaged: it must be square");
    }
    return std::make_shared<PowerLaw>(stored.numbers("coefficients", inputs + 1),
                                      asDense(covariance));
}

} // namespace meltTrack
