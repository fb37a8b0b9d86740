// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/BeamShape.hpp"

#include "io/Entries.hpp"
#include "thermal/SampledShape.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <ranges>

namespace meltTrack
{

namespace
{

using std::numbers::sqrt2;
using Shape = std::shared_ptr<const BeamShape>;

// In radii. A Gaussian's tail beyond holds 1e-6 of the power, which is spread over the rest.
constexpr double cutOff = 2.5;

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
            shares[i] = shareBetween(xEdges[i], xEdges[i + 1]);
        }
        for (std::size_t j = yEdges.size() - 1; j-- > 0;)
        {
            const double rowShare = shareBetween(yEdges[j], yEdges[j + 1]);
            for (std::size_t i = 0; i < columns; ++i)
            {
                shares[j * columns + i] = shares[i] * rowShare;
            }
        }
    }

private:
    static double shareBetween(double from, double to)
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

// exp(-2 rho^2/r^2), even down to its depth.
class Cylinder : public Gaussian
{
public:
    double absorbedWithin(double distance) const override { return std::min(distance, 1.0); }
};

// An ellipsoid whose front and rear have lengths of their own, with no step between them.
class Goldak : public SampledShape
{
public:
    Goldak(double front, double rear, const Vec3& heading)
        : SampledShape(
              [&](double x, double y)
              {
                  const double along = x * heading[0] + y * heading[1];
                  const double across = y * heading[0] - x * heading[1];
                  const double scaled = along / (along > 0 ? front : rear);
                  return std::exp(-2 * (scaled * scaled + across * across));
              },
              cutOff * std::max({front, rear, 1.0})),
          front_(front),
          rear_(rear)
    {
    }

    Shape turnedTo(const Vec3& heading) const override
    {
        return std::make_shared<Goldak>(front_, rear_, heading);
    }
    double absorbedWithin(double distance) const override
    {
        return Ellipsoid().absorbedWithin(distance);
    }

private:
    double front_;
    double rear_;
};

Shape roundShape(const std::function<double(double)>& intensityAtRadius, double reach)
{
    return std::make_shared<SampledShape>(
        [&](double x, double y) { return intensityAtRadius(std::sqrt(x * x + y * y)); }, reach);
}

Shape superGaussian(double order)
{
    return roundShape([&](double radius) { return std::exp(-2 * std::pow(radius, order)); },
                      std::pow(10.0, 1 / order));
}

// The sampled shapes resolve features down to about a hundredth of their reach.
double numberWithin(const Entries& source, const std::string& key, double lowest, double highest)
{
    const double value = source.number(key);
    if (value < lowest || value > highest)
    {
        source.reject(key, fmt::format("must lie between {} and {}, but is {}; it has no unit",
                                       lowest, highest, value));
    }
    return value;
}

Shape readRing(const Entries& source)
{
    const double thickness = numberWithin(source, "thickness", 0.02, 2);
    return roundShape([&](double radius)
                      { return std::exp(-2 * std::pow((radius - 1) / thickness, 2)); },
                      1 + cutOff * thickness);
}

Shape readTabulated(const Entries& source)
{
    const Curve profile = source.curve("profile");
    const auto [weakest, strongest] = std::ranges::minmax(profile | std::views::elements<1>);
    const double reach = profile.back()[0];
    if (profile.front()[0] < 0 || reach < 0.5 || reach > 20 || weakest < 0 || strongest == 0)
    {
        source.reject("profile",
                      "must be rows of (distance intensity), with distances in radii up to "
                      "between 0.5 and 20, no negative value, and some power");
    }
    return roundShape([&](double radius)
                      { return radius > reach ? 0 : interpolate(profile, radius); }, reach);
}

Shape readGoldak(const Entries& source)
{
    return std::make_shared<Goldak>(numberWithin(source, "front", 0.2, 8),
                                    numberWithin(source, "rear", 0.2, 8), Vec3{1, 0, 0});
}

struct ShapeType
{
    std::vector<std::string_view> keys;
    std::function<Shape(const Entries&)> read;
    bool needsDepth = false;
};

const std::map<std::string, ShapeType>& shapeTypes()
{
    static const std::map<std::string, ShapeType> types{
        {"gaussian", {{}, [](const Entries&) { return std::make_shared<Gaussian>(); }}},
        {"flatTop", {{}, [](const Entries&) { return superGaussian(20); }}},
        {"superGaussian",
         {{"order"},
          [](const Entries& source)
          { return superGaussian(numberWithin(source, "order", 1, 100)); }}},
        {"ring", {{"thickness"}, readRing}},
        {"tabulated", {{"profile"}, readTabulated}},
        {"ellipsoid", {{}, [](const Entries&) { return std::make_shared<Ellipsoid>(); }, true}},
        {"cylinder", {{}, [](const Entries&) { return std::make_shared<Cylinder>(); }, true}},
        {"goldak", {{"front", "rear"}, readGoldak, true}}};
    return types;
}

} // namespace

double BeamShape::absorbedWithin(double distance) const
{
    return -std::expm1(-distance);
}

Shape BeamShape::read(const Entries& source, std::vector<std::string_view> otherKeys)
{
    const auto found = shapeTypes().find(source.word("type"));
    if (found == shapeTypes().end())
    {
        source.reject("type", fmt::format("{} is unknown; known types: {}", source.word("type"),
                                          fmt::join(shapeTypes() | std::views::keys, ", ")));
    }
    const ShapeType& type = found->second;
    otherKeys.insert(otherKeys.end(), type.keys.begin(), type.keys.end());
    source.allowOnly(otherKeys);
    if (type.needsDepth && !source.has("depth"))
    {
        source.reject("depth", "is missing");
    }
    return type.read(source);
}

} // namespace meltTrack
