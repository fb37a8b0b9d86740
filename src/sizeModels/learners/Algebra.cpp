// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Algebra.hpp"

#include "sizeModels/learners/Kernels.hpp"

namespace meltTrack
{

namespace
{

// Rows of a triangle that are multiplied at once.
constexpr Eigen::Index band = 32;

} // namespace

Factor::Factor(const Dense& matrix) : cholesky_(matrix) {}

double Factor::logDeterminant() const
{
    return 2 * cholesky_.matrixLLT().diagonal().array().log().sum();
}

Eigen::VectorXd Factor::solve(const Eigen::VectorXd& right) const
{
    return cholesky_.solve(right);
}

Dense Factor::inverseOfLower() const
{
    const Dense& lower = cholesky_.matrixLLT();
    const Eigen::Index n = lower.rows();
    Dense inverse = Dense::Zero(n, n);
    for (Eigen::Index first = 0; first < n; first += band)
    {
        const Eigen::Index end = std::min(n, first + band);
        multiply({&lower(first, 0), n, 1, inverse.data(), n, &inverse(first, 0), n, end - first,
                  first, first});
        for (Eigen::Index row = first; row < end; ++row)
        {
            for (Eigen::Index above = first; above < row; ++above)
            {
                inverse.row(row).head(row) += lower(row, above) * inverse.row(above).head(row);
            }
            inverse(row, row) = -1;
            inverse.row(row).head(row + 1) /= -lower(row, row);
        }
    }
    return inverse;
}

Dense Factor::inverse() const
{
    const Dense root = inverseOfLower();
    const Eigen::Index n = root.rows();
    Dense whole(n, n);
    for (Eigen::Index first = 0; first < n; first += band)
    {
        const Eigen::Index end = std::min(n, first + band);
        multiply({&root(first, first), 1, n, &root(first, 0), n, &whole(first, 0), n, end - first,
                  n - first, end});
    }
    return whole.selfadjointView<Eigen::Lower>();
}

Dense times(const Dense& left, const Dense& right)
{
    Dense result(left.rows(), right.cols());
    multiply({left.data(), left.cols(), 1, right.data(), right.cols(), result.data(), result.cols(),
              left.rows(), left.cols(), right.cols()});
    return result;
}

Dense transposedTimes(const Dense& left, const Dense& right)
{
    // In slabs that stay in the cache.
    constexpr Eigen::Index slab = 256;
    Dense sum = Dense::Zero(left.cols(), right.cols());
    for (Eigen::Index first = 0; first < left.rows(); first += slab)
    {
        const Eigen::Index rows = std::min(slab, left.rows() - first);
        sum += times(left.middleRows(first, rows).transpose(), right.middleRows(first, rows));
    }
    return sum;
}

Dense lowerTimes(const Dense& lower, const Dense& right)
{
    const Eigen::Index n = lower.rows();
    Dense result(n, right.cols());
    for (Eigen::Index first = 0; first < n; first += band)
    {
        const Eigen::Index end = std::min(n, first + band);
        multiply({&lower(first, 0), n, 1, right.data(), right.cols(), &result(first, 0),
                  right.cols(), end - first, end, right.cols()});
    }
    return result;
}

Factor ridgeFactor(const Dense& features, const Eigen::VectorXd& weights, double ridge)
{
    Dense gram = transposedTimes(features, weights.asDiagonal() * features);
    gram.diagonal().array() += ridge;
    return Factor(gram);
}

Eigen::VectorXd quadraticForms(const Dense& rows, const Dense& matrix)
{
    return times(rows, matrix).cwiseProduct(rows).rowwise().sum();
}

} // namespace meltTrack
