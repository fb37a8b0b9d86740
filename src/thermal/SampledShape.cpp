// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/SampledShape.hpp"

#include "io/Error.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

// Odd, so that the axis is a node and a half model gets exactly half.
constexpr int nodes = 385;

} // namespace

SampledShape::SampledShape(const std::function<double(double, double)>& intensity, double reach)
    : reach_(reach), integral_(static_cast<std::size_t>(nodes) * nodes)
{
    const double step = 2 * reach / (nodes - 1);
    for (int j = 1; j < nodes; ++j)
    {
        double row = 0;
        for (int i = 1; i < nodes; ++i)
        {
            row += intensity((i - 0.5) * step - reach, (j - 0.5) * step - reach);
            integral_[j * nodes + i] = integral_[(j - 1) * nodes + i] + row;
        }
    }
    if (integral_.back() <= 0)
    {
        fail("the beam's profile holds no power");
    }
}

void SampledShape::planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                               std::span<double> shares) const
{
    auto share = shares.begin();
    for (std::size_t j = 1; j < yEdges.size(); ++j)
    {
        const auto strip = [&](double x) { return upTo(x, yEdges[j]) - upTo(x, yEdges[j - 1]); };
        double before = strip(xEdges[0]);
        for (const double edge : xEdges.subspan(1))
        {
            const double after = strip(edge);
            *share++ = (after - before) / integral_.back();
            before = after;
        }
    }
}

double SampledShape::upTo(double x, double y) const
{
    const auto node = [&](double at)
    { return std::clamp((at / reach_ + 1) / 2, 0.0, 1.0) * (nodes - 1); };
    const double column = node(x);
    const double row = node(y);
    const int i = std::min(static_cast<int>(column), nodes - 2);
    const int j = std::min(static_cast<int>(row), nodes - 2);
    const auto inRow = [&](int at)
    { return integral_[at] + (column - i) * (integral_[at + 1] - integral_[at]); };
    const double lower = inRow(j * nodes + i);
    return lower + (row - j) * (inRow((j + 1) * nodes + i) - lower);
}

} // namespace meltTrack
