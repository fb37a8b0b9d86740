// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/BeamShape.hpp"

#include <functional>

namespace meltTrack
{

// Any intensity over the surface. It tabulates the integral from one corner of its reach to (x, y).
class SampledShape : public BeamShape
{
public:
    // `intensity` takes x and y in radii, and need not be normalised.
    SampledShape(const std::function<double(double, double)>& intensity, double reach);

    double reach() const override { return reach_; }
    void planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                     std::span<double> shares) const override;

private:
    double upTo(double x, double y) const;

    double reach_;
    std::vector<double> integral_;
};

} // namespace meltTrack
