// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/BeamShape.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>

namespace meltTrack
{

namespace
{

using std::numbers::sqrt2;

double attenuatedWithin(double distance)
{
    return -std::expm1(-distance);
}

// exp(-2 rho^2/r^2), attenuated in depth.
class Gaussian : public BeamShape
{
public:
    double reach() const override { return cutOff; }

    void planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                     std::span<double> shares) const override
    {
        // The first row holds the shares along x until it is scaled, last of all.
        const std::size_t columns = xEdges.size() - 1;
        for (std::size_t i = 0; i < columns; ++i)
        {
            shares[i] = between(xEdges[i], xEdges[i + 1]);
        }
        for (std::size_t j = yEdges.size() - 1; j-- > 0;)
        {
            const double rowShare = between(yEdges[j], yEdges[j + 1]);
            for (std::size_t i = 0; i < columns; ++i)
            {
                shares[j * columns + i] = shares[i] * rowShare;
            }
        }
    }

    double absorbedWithin(double distance) const override { return attenuatedWithin(distance); }

private:
    // The tail beyond holds 1e-6 of the power, which is spread over the rest.
    static constexpr double cutOff = 2.5;

    static double between(double from, double to)
    {
        const auto upTo = [](double x) { return std::erf(sqrt2 * std::clamp(x, -cutOff, cutOff)); };
        return (upTo(to) - upTo(from)) / (2 * std::erf(sqrt2 * cutOff));
    }
};

// exp(-2 (rho^2/r^2 + s^2/c^2)).
class Ellipsoid : public Gaussian
{
public:
    double absorbedWithin(double distance) const override { return std::erf(sqrt2 * distance); }
};

// Any profile of the radius, attenuated in depth. It tabulates the integral from the axis to (x,
// y).
class Radial : public BeamShape
{
public:
    Radial(const std::function<double(double)>& intensityOfRadiusSquared, double reach)
        : reach_(reach), integral_(static_cast<std::size_t>(nodes) * nodes)
    {
        const double step = reach / (nodes - 1);
        for (int j = 1; j < nodes; ++j)
        {
            double row = 0;
            for (int i = 1; i < nodes; ++i)
            {
                const double x = (i - 0.5) * step;
                const double y = (j - 0.5) * step;
                row += intensityOfRadiusSquared(x * x + y * y);
                integral_[j * nodes + i] = integral_[(j - 1) * nodes + i] + row;
            }
        }
    }

    double reach() const override { return reach_; }

    void planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                     std::span<double> shares) const override
    {
        const double total = 4 * integral_.back();
        auto share = shares.begin();
        for (std::size_t j = 1; j < yEdges.size(); ++j)
        {
            const auto strip = [&](double x)
            { return upTo(x, yEdges[j]) - upTo(x, yEdges[j - 1]); };
            double before = strip(xEdges[0]);
            for (const double edge : xEdges.subspan(1))
            {
                const double after = strip(edge);
                *share++ = (after - before) / total;
                before = after;
            }
        }
    }

    double absorbedWithin(double distance) const override { return attenuatedWithin(distance); }

private:
    static constexpr int nodes = 257;

    double upTo(double x, double y) const
    {
        const double column = std::min(std::abs(x) / reach_, 1.0) * (nodes - 1);
        const double row = std::min(std::abs(y) / reach_, 1.0) * (nodes - 1);
        const int i = std::min(static_cast<int>(column), nodes - 2);
        const int j = std::min(static_cast<int>(row), nodes - 2);
        const auto inRow = [&](int at)
        { return integral_[at] + (column - i) * (integral_[at + 1] - integral_[at]); };
        const double lower = inRow(j * nodes + i);
        return std::copysign(lower + (row - j) * (inRow((j + 1) * nodes + i) - lower), x * y);
    }

    double reach_;
    std::vector<double> integral_;
};

class FlatTop : public Radial
{
public:
    FlatTop() : Radial([](double square) { return std::exp(-2 * std::pow(square, 10)); }, 1.125) {}
};

template <class Shape>
const BeamShape* instance()
{
    static const Shape shape;
    return &shape;
}

const auto& registry()
{
    static const std::map<std::string, const BeamShape* (*)()> shapes{
        {"ellipsoid", instance<Ellipsoid>},
        {"flatTop", instance<FlatTop>},
        {"gaussian", instance<Gaussian>}};
    return shapes;
}

} // namespace

const BeamShape* BeamShape::find(const std::string& type)
{
    const auto found = registry().find(type);
    return found == registry().end() ? nullptr : found->second();
}

std::vector<std::string> BeamShape::types()
{
    std::vector<std::string> names;
    for (const auto& shape : registry())
    {
        names.push_back(shape.first);
    }
    return names;
}

} // namespace meltTrack
