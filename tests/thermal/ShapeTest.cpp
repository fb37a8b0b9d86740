// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Scratch.hpp"
#include "support/Track.hpp"

#include <cmath>
#include <numbers>

using namespace meltTrack;

namespace
{

Source sourceWith(const Json& changes)
{
    Json properties = dedProperties();
    properties["sources"]["laser"].update(changes, true);
    return Process::read({properties, "properties"}).sources.front();
}

// The power-weighted mean of a function over the surface, in radii.
template <class Function>
double meanOf(const Source& source, const Function& function)
{
    constexpr int cells = 300;
    const std::vector<double> edges = planes(-source.shape->reach(), source.shape->reach(), cells);
    std::vector<double> shares(cells * cells);
    source.shape->planeShares(edges, edges, shares);
    double mean = 0;
    for (int i = 0; i < cells * cells; ++i)
    {
        const auto centre = [&](int n) { return (edges[n] + edges[n + 1]) / 2; };
        mean += shares[i] * function(centre(i % cells), centre(i / cells));
    }
    return mean;
}

double meanSquareRadius(const Json& changes)
{
    const Source source = sourceWith(changes);
    EXPECT_NEAR(meanOf(source, [](double, double) { return 1; }), 1, 1e-10);
    return meanOf(source, [](double x, double y) { return x * x + y * y; });
}

} // namespace

TEST(Shape, RoundBeamsHaveTheirAnalyticSecondMoments)
{
    const auto superGaussian = [](double order)
    { return std::pow(2, -2 / order) * std::tgamma(4 / order) / std::tgamma(2 / order); };
    EXPECT_NEAR(meanSquareRadius({{"type", "gaussian"}}), 0.5, 1e-3);
    EXPECT_NEAR(meanSquareRadius({{"type", "flatTop"}}), superGaussian(20), 1e-3);
    EXPECT_NEAR(meanSquareRadius({{"type", "superGaussian"}, {"order", 5}}), superGaussian(5),
                1e-3);
    EXPECT_NEAR(meanSquareRadius({{"type", "ring"}, {"thickness", 0.3}}), 1 + 0.75 * 0.3 * 0.3,
                1e-3);
    EXPECT_NEAR(meanSquareRadius({{"type", "tabulated"}, {"profile", {{0, 1}, {2, 0}}}}), 0.3 * 4,
                1e-3);
}

TEST(Shape, GoldaksCentreOfPowerTrailsTheBeamInAnyDirection)
{
    const Source source = sourceWith(
        {{"type", "goldak"}, {"front", 1}, {"rear", 3}, {"path", {{"direction", {-3, 4, 0}}}}});
    const double trail = (3.0 - 1.0) / std::sqrt(2 * std::numbers::pi);
    EXPECT_NEAR(meanOf(source, [](double x, double) { return x; }), 0.6 * trail, 1e-3);
    EXPECT_NEAR(meanOf(source, [](double, double y) { return y; }), -0.8 * trail, 1e-3);
}

TEST(Shape, RefusesKeysOfOtherShapesAndEmptyProfiles)
{
    EXPECT_THAT([] { sourceWith({{"order", 4}}); }, failsWith("order is an unknown key"));
    EXPECT_THAT([] { sourceWith({{"type", "ring"}}); }, failsWith("thickness is missing"));
    EXPECT_THAT([] { sourceWith({{"type", "tabulated"}, {"profile", {{0, 0}, {1, 0}}}}); },
                failsWith("profile must"));
}
