// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/GaussianProcess.hpp"

#include "sizeModels/Folds.hpp"
#include "sizeModels/learners/Covariance.hpp"

namespace meltTrack
{

namespace
{

constexpr int mostDraws = 48;
constexpr Eigen::Index mostSettingsToAverage = 100;

// The process under one covariance.
struct Posterior
{
    Estimates at(const Dense& anchors, const Dense& points, bool withVariances) const
    {
        const Dense links = covariance.between(anchors, points);
        Estimates estimates{asList(links.transpose() * weights)};
        if (withVariances)
        {
            const Eigen::VectorXd known = lowerTimes(whitener, links).colwise().squaredNorm();
            estimates.variances =
                asList((covariance.ownAt(points) - known).cwiseMax(covariance.noiseVariance()));
        }
        return estimates;
    }

    Covariance covariance;
    Eigen::VectorXd weights;
    Dense whitener; // the inverse Cholesky factor of the anchors' covariance
};

// The mean and variance of a mixture, whose parts may count differently at each point.
Estimates mixed(const std::vector<Estimates>& parts, const Matrix& shares = {})
{
    Estimates whole = parts.front();
    for (std::size_t i = 0; i < whole.means.size(); ++i)
    {
        double total = 0;
        double sum = 0;
        double squares = 0;
        for (std::size_t part = 0; part < parts.size(); ++part)
        {
            const double share = shares.empty() ? 1 : shares[part][i];
            const double gap = parts[part].means[i] - whole.means[i];
            total += share;
            sum += share * gap;
            squares += whole.variances.empty() ? 0 : share * (gap * gap + parts[part].variances[i]);
        }
        whole.means[i] += sum / total;
        if (!whole.variances.empty())
        {
            whole.variances[i] = (squares - sum * sum / total) / total;
        }
    }
    return whole;
}

class GaussianProcess : public Regressor
{
public:
    GaussianProcess(Dense anchors, Eigen::VectorXd counts, std::vector<Posterior> draws)
        : anchors_(std::move(anchors)), counts_(std::move(counts)), draws_(std::move(draws))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        const Dense points = asDense(x);
        std::vector<Estimates> parts(draws_.size());
        std::ranges::transform(draws_, parts.begin(), [&](const Posterior& draw)
                               { return draw.at(anchors_, points, withVariances); });
        return mixed(parts);
    }

    void store(const Record& record) const override
    {
        Matrix logs;
        Matrix weights;
        for (const Posterior& draw : draws_)
        {
            logs.push_back(draw.covariance.logs);
            weights.push_back(asList(draw.weights));
        }
        record.set("type", "gp");
        record.set("anchors", asRows(anchors_));
        record.set("counts", asList(counts_));
        record.set("covariances", logs);
        record.set("weights", weights);
    }

private:
    Dense anchors_;
    Eigen::VectorXd counts_;
    std::vector<Posterior> draws_;
};

SettingMeans meansOf(const Samples& samples)
{
    const std::vector<int> settings = settingsOf(samples.x);
    const int count = settingCount(settings);
    SettingMeans data{Dense(count, samples.inputCount()), Eigen::VectorXd::Zero(count),
                      Eigen::VectorXd::Zero(count)};
    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        const int own = settings[row];
        const double gap = samples.y[row] - data.means[own];
        data.points.row(own) = asVector(samples.x[row]);
        data.means[own] += gap / ++data.counts[own];
        data.scatter += gap * (samples.y[row] - data.means[own]);
    }
    return data;
}

CovariancePrior priorOf(const ProcessOptions& options, std::size_t inputs)
{
    CovariancePrior prior{
        {std::log(options.trend), std::log(options.curve), std::log(options.noise)}, {1, 1, 1}};
    // Points lie further apart among more inputs.
    prior.centres.resize(Covariance::firstLength + inputs, std::log(1.5 * std::sqrt(inputs)));
    prior.spreads.resize(prior.centres.size(), 0.6);
    return prior;
}

// Each setting from all the others.
Estimates leftOut(const Posterior& posterior, const SettingMeans& data)
{
    const Eigen::ArrayXd variances = posterior.whitener.colwise().squaredNorm().cwiseInverse();
    return {asList(data.means.array() - posterior.weights.array() * variances),
            asList(variances +
                   posterior.covariance.noiseVariance() * (1 - data.counts.array().inverse()))};
}

// The covariances were drawn knowing each setting. Weighting them by the inverse of the density
// that they gave it takes that knowledge out again.
std::vector<double> forgettingShares(const Estimates& estimates, const SettingMeans& data)
{
    const Eigen::ArrayXd variances = asVector(estimates.variances);
    const Eigen::ArrayXd scores =
        (data.means - asVector(estimates.means)).array().square() / variances;
    return asList(variances.sqrt() * (scores.min(25) / 2).exp());
}

// Gives the anchors the weights that fit all settings best (subset of regressors), and returns
// each setting as the others predict it. The variances stay those of the anchors alone.
Estimates fitToAll(Posterior& posterior, const SettingMeans& anchors, const RowNumbers& anchorRows,
                   const SettingMeans& all)
{
    Estimates unseen = posterior.at(anchors.points, all.points, true);
    const Estimates ofAnchors = leftOut(posterior, anchors);
    for (std::size_t i = 0; i < anchorRows.size(); ++i)
    {
        unseen.variances[anchorRows[i]] = ofAnchors.variances[i];
    }
    const Covariance& covariance = posterior.covariance;
    Dense among = covariance.between(anchors.points, anchors.points);
    among.diagonal() *= 1 + 1e-9;
    const Dense whitener = Factor(among).inverseOfLower();
    const Dense features =
        lowerTimes(whitener, covariance.between(anchors.points, all.points)).transpose();
    const Factor gram = ridgeFactor(features, all.counts, covariance.noiseVariance());
    const Eigen::VectorXd fitted =
        gram.solve(features.transpose() * all.means.cwiseProduct(all.counts));
    const Eigen::ArrayXd leverages =
        quadraticForms(features, gram.inverse()).cwiseProduct(all.counts);
    posterior.weights = whitener.transpose() * fitted;
    unseen.means = asList(all.means.array() -
                          (all.means - features * fitted).array() / (1 - leverages).max(1e-6));
    return unseen;
}

} // namespace

Learned learnGaussianProcess(const Samples& samples, const ProcessOptions& options)
{
    const SettingMeans all = meansOf(samples);
    const std::vector<int> settings = settingsOf(samples.x);
    const bool isExact = all.points.rows() <= static_cast<Eigen::Index>(options.mostAnchors);
    SettingMeans anchors = all;
    RowNumbers anchorRows;
    if (!isExact)
    {
        anchorRows = spreadRows(asRows(all.points), options.mostAnchors);
        anchors = {asDense(picked(asRows(all.points), anchorRows)), all.counts(anchorRows),
                   all.means(anchorRows)};
        anchors.scatter = all.scatter * (anchors.counts.array() - 1).sum() /
                          std::max(1.0, (all.counts.array() - 1).sum());
    }

    const CovariancePrior prior = priorOf(options, samples.inputCount());
    const Eigen::Index count = anchors.points.rows();
    const std::vector<Covariance> covariances =
        options.averages && count <= mostSettingsToAverage
            ? drawCovariances(anchors, prior, std::min<int>(mostDraws, 1200 / count), options.seed)
            : std::vector{likeliestCovariance(anchors, prior)};
    std::vector<Posterior> draws;
    std::vector<Estimates> unseen;
    Matrix shares;
    for (const Covariance& covariance : covariances)
    {
        const Factor factor(covariance.among(anchors.points, anchors.counts));
        draws.push_back({covariance, factor.solve(anchors.means), factor.inverseOfLower()});
        unseen.push_back(isExact ? leftOut(draws.back(), all)
                                 : fitToAll(draws.back(), anchors, anchorRows, all));
        shares.push_back(forgettingShares(unseen.back(), all));
    }
    const Estimates bySetting = mixed(unseen, shares);
    const RowNumbers places(settings.begin(), settings.end());
    return {std::make_shared<GaussianProcess>(anchors.points, anchors.counts, std::move(draws)),
            {picked(bySetting.means, places), picked(bySetting.variances, places)}};
}

SharedRegressor readGaussianProcess(const Entries& stored, std::size_t inputs)
{
    const Dense anchors = asDense(storedRows(stored, "anchors", inputs));
    const auto count = static_cast<std::size_t>(anchors.rows());
    const Eigen::VectorXd counts = asVector(stored.numbers("counts", count));
    const Matrix logs = storedRows(stored, "covariances", Covariance::firstLength + inputs);
    const Matrix weights = storedRows(stored, "weights", count);
    if (count > ProcessOptions{}.mostAnchors || logs.size() != weights.size() ||
        logs.size() > mostDraws || counts.minCoeff() < 1)
    {
        stored.reject("anchors", "are damaged: they do not match their counts and weights");
    }
    std::vector<Posterior> draws;
    for (std::size_t i = 0; i < logs.size(); ++i)
    {
        const Covariance covariance{logs[i]};
        const Factor factor(covariance.among(anchors, counts));
        if (!factor.isSound() || !std::isfinite(factor.logDeterminant()))
        {
            stored.reject("covariances", "are damaged: one is not positive definite");
        }
        draws.push_back({covariance, asVector(weights[i]), factor.inverseOfLower()});
    }
    return std::make_shared<GaussianProcess>(anchors, counts, std::move(draws));
}

} // namespace meltTrack
