// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Plic.hpp"

#include "fit/Random.hpp"

#include <gtest/gtest.h>

using namespace meltTrack;

TEST(Facet, HoldsItsFillAndSplitsItAsCountingDoes)
{
    Random random(1);
    for (int trial = 0; trial < 300; ++trial)
    {
        Vec3 normal{random.normal(), random.normal(), random.normal()};
        std::fill_n(normal.begin(), trial % 3, 0.0);
        const double fill = std::pow(random.uniform(), trial % 2 == 0 ? 1 : 6);
        const Facet facet = Facet::holding(fill, normal);
        EXPECT_NEAR(facet.fill(), fill, 1e-7);

        const int side = trial % sideCount;
        const double reach = random.uniform();
        EXPECT_NEAR(facet.fillNear(side, reach) + facet.fillNear(opposite(side), 1 - reach), fill,
                    2e-4);
        constexpr int points = 20000;
        double counted = 0;
        for (int i = 0; i < points; ++i)
        {
            const Vec3 point{random.uniform() - 0.5, random.uniform() - 0.5,
                             random.uniform() - 0.5};
            const bool isNear = signOf(side) * point[axisOf(side)] > 0.5 - reach;
            counted += isNear && dot(point, normal) < facet.offset ? 1.0 / points : 0;
        }
        EXPECT_NEAR(facet.fillNear(side, reach), counted, 0.015);
    }
}
