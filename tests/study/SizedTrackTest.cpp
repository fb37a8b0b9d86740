// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/SizedTrack.hpp"

#include "support/Scratch.hpp"
#include "support/Track.hpp"

#include <numbers>

using namespace meltTrack;

namespace
{

// Samples at times 1 to 100 of a pool that nears 1 mm over a time.
std::vector<PoolSample> growing(double time)
{
    std::vector<PoolSample> samples;
    for (int i = 1; i <= 100; ++i)
    {
        const double size = -1e-3 * std::expm1(-i / time);
        samples.push_back({1.0 * i, {size, size, size}, 2000, 5, false});
    }
    return samples;
}

} // namespace

TEST(SteadyPool, FlagsWhatCannotBeTrusted)
{
    EXPECT_EQ(steadyPool(growing(10)).verdict, Verdict::ok);
    EXPECT_EQ(steadyPool(growing(80)).verdict, Verdict::unsettled);

    std::vector<PoolSample> samples = growing(10);
    for (PoolSample& sample : samples)
    {
        sample.cellsAcross = 1;
    }
    EXPECT_EQ(steadyPool(samples).verdict, Verdict::coarse);
    for (PoolSample& sample : samples)
    {
        sample.touchesBoundary = sample.time > 10;
    }
    EXPECT_EQ(steadyPool(samples).verdict, Verdict::boundary);
    EXPECT_EQ(steadyPool(std::vector<PoolSample>{{1, {}, 900, 0, false}}).verdict,
              Verdict::unmelted);
}

TEST(SteadyPool, IsTakenFromBeforeTheBeamRunsOffThePlate)
{
    std::vector<PoolSample> samples = growing(5);
    for (PoolSample& sample : std::span(samples).subspan(60))
    {
        sample.touchesBoundary = sample.time <= 70;
        sample.sizes.fill(sample.touchesBoundary ? 2e-3 : 0);
    }
    EXPECT_EQ(steadyPool(samples).verdict, Verdict::ok);
    EXPECT_NEAR(steadyPool(samples).sizes[1], 1e-3, 1e-7);
}

// Far from a small beam, Rosenthal's steady point source in a half space holds. So this checks the
// track's length and the distance to the walls as well as the cells.
TEST(SizedTrack, GivesRosenthalsPoolFromSlowTracksToFastOnes)
{
    for (const double speed : {2e-3, 20e-3, 200e-3})
    {
        Json properties = constantProperties();
        properties["sources"]["beam"] = plainBeam(400, 40e-6, speed, {1, 2, 3}, 1);
        const SizedTrack track({properties, "test"}, 300);
        const SteadyPool pool = track.solve(track.mesh(track.roughPool()));

        const double tail =
            400 / (2 * std::numbers::pi * 20 * (track.process().material->solidus() - 300));
        double halfWidth = 0;
        double front = 0;
        for (int i = 1; i < 100000; ++i)
        {
            const double distance = tail * i / 100000;
            const double ahead = std::log(tail / distance) * 2 * 5e-6 / speed - distance;
            if (ahead <= distance)
            {
                halfWidth = std::max(halfWidth, std::sqrt(distance * distance - ahead * ahead));
                front = std::max(front, ahead);
            }
        }
        EXPECT_EQ(pool.verdict, Verdict::ok);
        EXPECT_NEAR(pool.sizes[0] / (tail + front), 1, 0.025) << speed;
        EXPECT_NEAR(pool.sizes[1] / (2 * halfWidth), 1, 0.02) << speed;
        EXPECT_NEAR(pool.sizes[2] / halfWidth, 1, 0.02) << speed;
    }
}

TEST(SizedTrack, NeedsOneMovingBeam)
{
    Json properties = constantProperties();
    properties["sources"]["beam"] = plainBeam(400, 1e-3, 0, {0, 0, 0}, 1);
    EXPECT_THAT([&] { SizedTrack({properties, "test"}, 300); }, failsWith("one moving beam"));
}
