// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Corrected.hpp"

#include "sizeModels/Scale.hpp"
#include "sizeModels/learners/GaussianProcess.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

Matrix withColumn(Matrix x, const std::vector<double>& column)
{
    for (std::size_t row = 0; row < x.size(); ++row)
    {
        x[row].push_back(column[row]);
    }
    return x;
}

Estimates sumOf(Estimates bias, const Estimates& simulated)
{
    std::ranges::transform(bias.means, simulated.means, bias.means.begin(), std::plus());
    std::ranges::transform(bias.variances, simulated.variances, bias.variances.begin(),
                           std::plus());
    return bias;
}

class Corrected : public Regressor
{
public:
    Corrected(SharedRegressor simulation, SharedRegressor bias)
        : simulation_(std::move(simulation)), bias_(std::move(bias))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        const Estimates simulated = simulation_->at(x, withVariances);
        return sumOf(bias_->at(withColumn(x, simulated.means), withVariances), simulated);
    }

    void store(const Record& record) const override
    {
        record.set("type", "corrected");
        simulation_->store(record.section("simulation"));
        bias_->store(record.section("bias"));
    }

private:
    SharedRegressor simulation_;
    SharedRegressor bias_;
};

} // namespace

Learned learnCorrected(const SharedRegressor& simulation, const Samples& measured,
                       std::uint64_t seed)
{
    const Estimates simulated = simulation->at(measured.x, true);
    const Samples gaps{withColumn(measured.x, simulated.means),
                       residualsOf(measured.y, simulated.means)};

    // Most of the gap is taken for noise until the rows show a pattern in it.
    const double gap = std::max(1e-4, rootMeanSquare(gaps.y));
    const Learned bias = learnGaussianProcess(
        gaps, {.trend = 0.15 * gap, .curve = 0.3 * gap, .noise = 0.8 * gap, .seed = seed});
    return {std::make_shared<Corrected>(simulation, bias.regressor),
            sumOf(bias.heldOut, simulated)};
}

SharedRegressor readCorrected(const Entries& stored, std::size_t inputs)
{
    return std::make_shared<Corrected>(readRegressor(stored.section("simulation"), inputs),
                                       readRegressor(stored.section("bias"), inputs + 1));
}

} // namespace meltTrack
