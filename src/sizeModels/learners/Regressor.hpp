// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Plot.hpp"
#include "sizeModels/Dataset.hpp"
#include "sizeModels/Record.hpp"

#include <memory>

namespace meltTrack
{

// Scaled inputs and one scaled output.
struct Samples
{
    Samples subset(const RowNumbers& rows) const
    {
        return {picked(x, rows), picked(y, rows), inputLogUnits, outputLogUnit};
    }
    std::size_t inputCount() const { return x.front().size(); }

    Matrix x;
    std::vector<double> y;

    // How much of a column's logarithm one scaled unit is; 0 on a linear scale.
    std::vector<double> inputLogUnits{};
    double outputLogUnit = 0;
};

struct Estimates
{
    std::vector<double> means;

    // Of a new observation, up to a common factor. Empty if unknown or not asked for.
    std::vector<double> variances{};
};

class Regressor
{
public:
    virtual ~Regressor() = default;
    virtual Estimates at(const Matrix& x, bool withVariances) const = 0;

    // Writes a `type` that readRegressor knows.
    virtual void store(const Record& record) const = 0;
};

using SharedRegressor = std::shared_ptr<const Regressor>;

SharedRegressor readRegressor(const Entries& stored, std::size_t inputs);

struct Learned
{
    SharedRegressor regressor;

    // For each sample, from a fit that did not see its setting.
    Estimates heldOut;

    std::string summary{};
    std::vector<Series> curves{}; // the fitness over the course of training
};

// Fits to all but one fold at a time. The regressor is the mean of those fits.
Learned learnByFolds(const Samples& samples, std::uint64_t seed,
                     const std::function<SharedRegressor(const Samples&, std::uint64_t)>& fit);

std::vector<double> residualsOf(std::vector<double> y, const std::vector<double>& means);

} // namespace meltTrack
