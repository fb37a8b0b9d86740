// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/Designs.hpp"
#include "io/Table.hpp"
#include "support/SharedData.hpp"

#include <gmock/gmock.h>

#include <set>

using namespace meltTrack;

using PublishedDesign = WithSharedData;

TEST_F(PublishedDesign, IsOurBoxBehnken)
{
    const Table table(sharedData("beads/waam_316l_bbd.csv"), {"voltage_V"});
    Design published(table.rowCount());
    for (const char* factor : {"wire_feed_m_min", "speed_mm_min", "voltage_V"})
    {
        const std::vector<double> values = table.numbers(factor);
        const auto [low, high] = std::ranges::minmax(values);
        for (std::size_t run = 0; run < values.size(); ++run)
        {
            published[run].push_back((values[run] - low) / (high - low));
        }
    }
    EXPECT_THAT(boxBehnken(3, 3), testing::UnorderedElementsAreArray(published));
}

TEST(Designs, ACentralCompositeIsRotatableAtTheFourthRootOfItsCorners)
{
    // Box and Hunter's condition: the sum of x^4 is three times that of x^2 y^2.
    const Design design = centralComposite(4, 2, 7);
    double pure = 0;
    double mixed = 0;
    for (const std::vector<double>& run : design)
    {
        pure += std::pow(run[0] - 0.5, 4);
        mixed += std::pow((run[0] - 0.5) * (run[3] - 0.5), 2);
    }
    EXPECT_EQ(design.size(), 31);
    EXPECT_DOUBLE_EQ(pure, 3 * mixed);
}

TEST(Designs, ALatinHypercubeFillsEachStratumOnce)
{
    const Design design = latinHypercube(3, 50, 7);
    for (int factor = 0; factor < 3; ++factor)
    {
        std::set<int> strata;
        for (const std::vector<double>& run : design)
        {
            strata.insert(static_cast<int>(50 * run[factor]));
        }
        EXPECT_EQ(strata.size(), 50);
    }
    EXPECT_NE(design, latinHypercube(3, 50, 8));
}
