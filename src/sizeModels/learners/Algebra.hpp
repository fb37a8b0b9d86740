// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/LeastSquares.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace meltTrack
{

using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<const Eigen::VectorXd> asVector(const std::vector<double>& values)
{
    return {values.data(), static_cast<Eigen::Index>(values.size())};
}

inline std::vector<double> asList(const Eigen::VectorXd& values)
{
    return {values.data(), values.data() + values.size()};
}

inline Dense asDense(const Matrix& rows)
{
    Dense dense(rows.size(), rows.empty() ? 0 : rows.front().size());
    for (Eigen::Index row = 0; row < dense.rows(); ++row)
    {
        dense.row(row) = asVector(rows[row]);
    }
    return dense;
}

// With a column of ones in front.
inline Dense withOnes(const Matrix& rows)
{
    const Dense plain = asDense(rows);
    Dense design = Dense::Ones(plain.rows(), plain.cols() + 1);
    design.rightCols(plain.cols()) = plain;
    return design;
}

inline Matrix asRows(const Dense& dense)
{
    Matrix rows(dense.rows());
    for (Eigen::Index row = 0; row < dense.rows(); ++row)
    {
        rows[row] = asList(dense.row(row));
    }
    return rows;
}

// The Cholesky factor L of a positive definite matrix, of which only the lower half is read.
class Factor
{
public:
    explicit Factor(const Dense& matrix);

    bool isSound() const { return cholesky_.info() == Eigen::Success; }
    double logDeterminant() const;
    Eigen::VectorXd solve(const Eigen::VectorXd& right) const;
    Dense inverseOfLower() const;
    Dense inverse() const;

private:
    Eigen::LLT<Dense> cholesky_;
};

// Faster than Eigen's own products, which are built for the oldest processors.
Dense times(const Dense& left, const Dense& right);
Dense transposedTimes(const Dense& left, const Dense& right);
Dense lowerTimes(const Dense& lower, const Dense& right);

// Of the weighted Gram matrix of some features, with a ridge added.
Factor ridgeFactor(const Dense& features, const Eigen::VectorXd& weights, double ridge);

// x' M x for each row x.
Eigen::VectorXd quadraticForms(const Dense& rows, const Dense& matrix);

} // namespace meltTrack
