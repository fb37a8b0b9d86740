// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Blend.hpp"

#include "sizeModels/Scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace meltTrack
{

namespace
{

constexpr int weightSteps = 10;

void addTimes(std::vector<double>& sums, const std::vector<double>& values, double weight)
{
    sums.resize(values.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
    {
        sums[i] += weight * values[i];
    }
}

class Blend : public Regressor
{
public:
    Blend(std::vector<SharedRegressor> members, std::vector<double> weights)
        : members_(std::move(members)), weights_(std::move(weights))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        Estimates first = members_.front()->at(x, withVariances);
        Estimates sum{{}, std::move(first.variances)};
        addTimes(sum.means, first.means, weights_.front());
        for (std::size_t i = 1; i < members_.size(); ++i)
        {
            addTimes(sum.means, members_[i]->at(x, false).means, weights_[i]);
        }
        return sum;
    }

    void store(const Record& record) const override
    {
        record.set("type", "blend");
        record.set("weights", weights_);
        const Record members = record.section("members");
        for (std::size_t i = 0; i < members_.size(); ++i)
        {
            members_[i]->store(members.section(std::to_string(i)));
        }
    }

private:
    std::vector<SharedRegressor> members_;
    std::vector<double> weights_;
};

// All ways to share out some steps among the members that `start` does not cover yet.
void listWeightings(std::vector<double> start, std::size_t members, int steps, Matrix& all)
{
    start.push_back(0);
    for (int own = start.size() == members ? steps : 0; own <= steps; ++own)
    {
        start.back() = static_cast<double>(own) / weightSteps;
        if (start.size() == members)
        {
            all.push_back(start);
        }
        else
        {
            listWeightings(start, members, steps - own, all);
        }
    }
}

std::vector<double> heldOutOf(const std::vector<Candidate>& candidates,
                              const std::vector<double>& weights)
{
    std::vector<double> means;
    for (std::size_t i = 0; i < weights.size(); ++i)
    {
        addTimes(means, candidates[i].learned.heldOut.means, weights[i]);
    }
    return means;
}

std::vector<double> posteriorWeights(const std::vector<Candidate>& candidates,
                                     const Samples& samples)
{
    Matrix weightings;
    listWeightings({}, candidates.size(), weightSteps, weightings);
    const int settings = settingCount(settingsOf(samples.x));
    std::vector<double> scores;
    for (const std::vector<double>& weights : weightings)
    {
        // Laplace errors of unknown size, so that one wild row does not decide.
        const double error =
            1e-12 + meanAbsolute(residualsOf(samples.y, heldOutOf(candidates, weights)));
        scores.push_back(-settings * std::log(error));
        for (std::size_t i = 0; i < weights.size(); ++i)
        {
            scores.back() += (candidates[i].prior - 1) * std::log(weights[i] + 0.25 / weightSteps);
        }
    }
    const double best = std::ranges::max(scores);
    std::vector<double> mean;
    for (std::size_t i = 0; i < scores.size(); ++i)
    {
        addTimes(mean, weightings[i], std::exp(scores[i] - best));
    }
    // A member with next to no weight is not worth its time in every prediction.
    const double least = 0.02 * std::ranges::max(mean);
    std::ranges::replace_if(mean, [&](double weight) { return weight < least; }, 0);
    std::vector<double> weights;
    addTimes(weights, mean, 1 / std::accumulate(mean.begin(), mean.end(), 0.0));
    return weights;
}

} // namespace

SharedRegressor blendOf(std::vector<SharedRegressor> members, std::vector<double> weights)
{
    return std::make_shared<Blend>(std::move(members), std::move(weights));
}

SharedRegressor readBlend(const Entries& stored, std::size_t inputs)
{
    const Entries given = stored.section("members");
    std::vector<SharedRegressor> members(std::max<std::size_t>(1, given.keys().size()));
    for (std::size_t i = 0; i < members.size(); ++i)
    {
        members[i] = readRegressor(given.section(std::to_string(i)), inputs);
    }
    return blendOf(members, stored.numbers("weights", members.size()));
}

Learned stack(const std::vector<Candidate>& candidates, const Samples& samples)
{
    const std::vector<double> weights = posteriorWeights(candidates, samples);
    const RowNumbers kept =
        rowsWhere(weights.size(), [&](std::size_t i) { return i == 0 || weights[i] > 0; });
    std::vector<SharedRegressor> members;
    std::string summary;
    for (const std::size_t i : kept)
    {
        members.push_back(candidates[i].learned.regressor);
        summary +=
            fmt::format("{}{:.0f} % {}", i > 0 ? ", " : "", 100 * weights[i], candidates[i].name);
    }
    return {blendOf(members, picked(weights, kept)),
            {heldOutOf(candidates, weights), candidates.front().learned.heldOut.variances},
            summary};
}

} // namespace meltTrack
