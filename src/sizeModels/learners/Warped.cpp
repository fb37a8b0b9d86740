// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Warped.hpp"

#include "sizeModels/Scale.hpp"

#include <algorithm>
#include <cmath>

namespace meltTrack
{

namespace
{

// (exp(bend x) - 1) / bend, standardised again.
struct Warp
{
    Warp(double ownBend, const std::vector<double>& values) : bend(ownBend)
    {
        std::vector<double> bent(values.size());
        std::ranges::transform(values, bent.begin(), *this);
        centre = meanOf(bent);
        unit = std::max(1e-9, rootMeanSquare(residualsOf(bent, std::vector(bent.size(), centre))));
        floor = std::exp(bend * std::ranges::min(values)) / 2;
    }

    explicit Warp(const std::vector<double>& row)
        : bend(row[0]), centre(row[1]), unit(row[2]), floor(row[3])
    {
    }

    double operator()(double x) const
    {
        return ((bend == 0 ? x : std::expm1(bend * x) / bend) - centre) / unit;
    }

    // Below the floor, where a linear scale would soon pass zero, the size only tends to it.
    double undone(double warped) const
    {
        const double bent = centre + unit * warped;
        const double size = 1 + bend * bent;
        return bend == 0
                   ? bent
                   : std::log(size > floor ? size : floor * floor / (2 * floor - size)) / bend;
    }

    double bend;
    double centre = 0;
    double unit = 1;
    double floor = 0;
};

// The inputs' warps, then the output's.
using Warps = std::vector<Warp>;

Matrix warped(Matrix x, const Warps& warps)
{
    for (std::vector<double>& row : x)
    {
        std::ranges::transform(row, warps, row.begin(),
                               [](double value, const Warp& warp) { return warp(value); });
    }
    return x;
}

Estimates undone(Estimates estimates, const Warp& warp)
{
    std::ranges::transform(
        estimates.variances, estimates.means, estimates.variances.begin(),
        [&](double variance, double mean)
        {
            const double spread = std::sqrt(variance);
            return std::pow((warp.undone(mean + spread) - warp.undone(mean - spread)) / 2, 2);
        });
    std::ranges::transform(estimates.means, estimates.means.begin(),
                           [&](double mean) { return warp.undone(mean); });
    return estimates;
}

class Warped : public Regressor
{
public:
    Warped(Warps warps, SharedRegressor inner) : warps_(std::move(warps)), inner_(std::move(inner))
    {
    }

    Estimates at(const Matrix& x, bool withVariances) const override
    {
        return undone(inner_->at(warped(x, warps_), withVariances), warps_.back());
    }

    void store(const Record& record) const override
    {
        Matrix rows(warps_.size());
        std::ranges::transform(
            warps_, rows.begin(), [](const Warp& warp)
            { return std::vector{warp.bend, warp.centre, warp.unit, warp.floor}; });
        record.set("type", "warped");
        record.set("warps", rows);
        inner_->store(record.section("inner"));
    }

private:
    Warps warps_;
    SharedRegressor inner_;
};

} // namespace

Learned learnWarped(const Samples& samples, double power,
                    const std::function<Learned(const Samples&)>& learn)
{
    Warps warps;
    warps.reserve(samples.inputCount() + 1);
    for (std::size_t input = 0; input < samples.inputCount(); ++input)
    {
        warps.emplace_back(samples.inputLogUnits[input], columnOf(samples.x, input));
    }
    warps.emplace_back(power * samples.outputLogUnit, samples.y);
    Samples bent{warped(samples.x, warps), samples.y};
    std::ranges::transform(samples.y, bent.y.begin(), warps.back());
    const Learned inner = learn(bent);
    return {std::make_shared<Warped>(warps, inner.regressor), undone(inner.heldOut, warps.back())};
}

SharedRegressor readWarped(const Entries& stored, std::size_t inputs)
{
    const Matrix rows = storedRows(stored, "warps", 4);
    if (rows.size() != inputs + 1 || std::ranges::min(columnOf(rows, 2)) <= 0)
    {
        stored.reject("warps", "are damaged: each column needs one, with a positive unit");
    }
    return std::make_shared<Warped>(Warps(rows.begin(), rows.end()),
                                    readRegressor(stored.section("inner"), inputs));
}

} // namespace meltTrack
