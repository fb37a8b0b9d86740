// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/MadeUpTracks.hpp"
#include "sizeModels/inverse/Defects.hpp"
#include "sizeModels/inverse/Window.hpp"

#include <gmock/gmock.h>

namespace meltTrack
{
namespace
{

const SizeModel& model()
{
    static const SizeModel fitted(madeUpTracks(80, 0.002), {ModelKind::gp});
    return fitted;
}

TEST(Search, TwoTargetsGiveBackTheirSetting)
{
    const Solutions found = findSettings(model(), SearchSpace(model()),
                                         {{NAN, NAN}, {trueWidth(250, 700), trueDepth(250, 700)}});
    EXPECT_FALSE(found.meeting.empty());
    EXPECT_NEAR(trueWidth(found.best[0], found.best[1]) / trueWidth(250, 700), 1, 0.003);
    EXPECT_NEAR(trueDepth(found.best[0], found.best[1]) / trueDepth(250, 700), 1, 0.005);
    EXPECT_NEAR(found.best[0], 250, 20);
}

TEST(Search, OneTargetGivesAWholeCurve)
{
    const Solutions found = findSettings(model(), SearchSpace(model()), {{NAN, NAN}, {200, NAN}});
    for (const std::vector<double>& setting : found.meeting)
    {
        EXPECT_NEAR(trueWidth(setting[0], setting[1]), 200, 4.5);
    }
    const auto [slowest, fastest] = std::ranges::minmax(columnOf(found.meeting, 1));
    EXPECT_LT(slowest, 450);
    EXPECT_GT(fastest, 1550);
}

TEST(Search, SaysWhenATargetIsOutOfReach)
{
    const Solutions found = findSettings(model(), SearchSpace(model()), {{NAN, 800}, {900, NAN}});
    EXPECT_THAT(found.meeting, testing::IsEmpty());
    EXPECT_THAT(found.best, testing::ElementsAre(model().rangeOf(0)[1], 800));
}

TEST(Search, MaximisesWithinBoundsAndATarget)
{
    SearchSpace space(model());
    space.directions = {0, 1};
    space.bounds[1] = {500, 1200};
    // At one width, depth grows with power / √speed, and so with speed.
    const Solutions found = findSettings(model(), space, {{NAN, NAN}, {200, NAN}});
    EXPECT_NEAR(found.best[1], 1200, 10);
    EXPECT_NEAR(trueWidth(found.best[0], found.best[1]), 200, 1);
}

TEST(Defects, ChancesAgreeWithSampling)
{
    const auto around = [](double median, double spread)
    {
        return Size{median, median * std::exp(-Size::reach * spread),
                    median * std::exp(Size::reach * spread)};
    };
    const SizePair sizes{around(120, 0.1), around(60, 0.2), -0.6};
    Random random(1);
    constexpr int draws = 200'000;
    double gaps = 0;
    double flat = 0;
    double slender = 0;
    for (int i = 0; i < draws; ++i)
    {
        const double shared = random.normal();
        const double width = 120 * std::exp(0.1 * shared);
        const double depth = 60 * std::exp(0.2 * (-0.6 * shared + 0.8 * random.normal()));
        gaps += std::hypot(90 / width, 40 / (depth + 10)) > 1 ? 1 : 0;
        const double length = 900 * std::exp(0.15 * (0.8 * shared + 0.6 * random.normal()));
        slender += length > 11 * std::sqrt(width * depth) ? 1 : 0;
        flat += width > 2.4 * depth ? 1 : 0;
    }
    EXPECT_NEAR(chanceOfLackOfFusion(sizes, 90, 40, 10), gaps / draws, 0.005);
    EXPECT_NEAR(chanceOfRatioAbove(sizes, 2.4), flat / draws, 0.005);
    EXPECT_NEAR(chanceOfBalling(around(900, 0.15), sizes, {0.8, -0.6 * 0.8}, 11), slender / draws,
                0.005);
}

TEST(Window, RecommendsTheFastestSettingThatTrulyFuses)
{
    const WindowPlan plan{.power = {0, {"power"}},
                          .speed = {1, {"speed"}},
                          .width = {0, {.name = "width", .scale = 1e-6}},
                          .depth = {1, {.name = "depth", .scale = 1e-6}},
                          .length = {},
                          .fixed = {NAN, NAN},
                          .bounds = SearchSpace(model()).bounds,
                          .layer = 100e-6,
                          .hatch = 150e-6,
                          .keyholeRatio = 0.55};
    const Window window(model(), plan);
    double fastest = 0;
    for (std::size_t row = 0; row < window.settings.size(); ++row)
    {
        const double speed = window.settings[row][1];
        const double width = trueWidth(window.settings[row][0], speed);
        const double depth = trueDepth(window.settings[row][0], speed);
        const double strain = std::max(std::hypot(150 / width, 100 / depth), depth / width / 0.55);
        EXPECT_TRUE(window.safe[row] == 0 || strain < 1.01) << row;
        fastest = strain < 1 ? std::max(fastest, speed) : fastest;
    }
    EXPECT_EQ(window.safe[window.best], 1);
    EXPECT_NEAR(window.settings[window.best][1] / fastest, 1, 0.05);
}

} // namespace
} // namespace meltTrack
