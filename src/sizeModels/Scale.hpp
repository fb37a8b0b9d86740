// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Record.hpp"

#include <cmath>

namespace meltTrack
{

enum class Scaling
{
    zScore, // of the logarithm, if all values are positive
    range   // to [-1, 1]
};

// Between a column's own units and the numbers near 1 that learners work with.
struct Scale
{
    static Scale of(std::vector<double> values, Scaling scaling);

    // Not finite for a value that has no logarithm.
    double scaled(double value) const
    {
        return ((isLog ? std::log(value) : value) - centre) / unit;
    }
    double restored(double value) const
    {
        return isLog ? std::exp(centre + unit * value) : centre + unit * value;
    }

    double logUnit() const { return isLog ? unit : 0; }

    bool isLog = false;
    double centre = 0;
    double unit = 1;
};

class Scales
{
public:
    Scales() = default;
    Scales(const Matrix& rows, Scaling scaling);
    Scales(const Entries& stored, const std::string& key, std::size_t count);
    explicit Scales(const Scale& only) : scales_{only} {}

    const Scale& operator[](std::size_t column) const { return scales_[column]; }
    Matrix scaled(Matrix rows) const;
    std::vector<double> logUnits() const;
    void store(const Record& record, const std::string& key) const;

private:
    std::vector<Scale> scales_;
};

double meanOf(const std::vector<double>& values);
double meanAbsolute(const std::vector<double>& values);
double rootMeanSquare(const std::vector<double>& values);

} // namespace meltTrack
