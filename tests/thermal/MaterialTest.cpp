// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Property.hpp"
#include "support/Scratch.hpp"
#include "support/Track.hpp"
#include "thermal/SortedSearch.hpp"

using namespace meltTrack;

namespace
{

Material titanium(const Json& changes = Json::object())
{
    Json material = dedProperties()["material"];
    material.update(changes);
    return Material(Entries(material, "alloy"));
}

} // namespace

TEST(Material, IntegratesItsTables)
{
    const Material material = titanium();
    // Between the first two rows k rises from 7 to 8.75 W/mK over 185 K.
    EXPECT_NEAR(material.potentialAt(478.15) - material.potentialAt(293.15), 185 * 7.875, 0.01);
    EXPECT_NEAR((material.enthalpyAt(9000) - material.enthalpyAt(8000)) / 1000, 3818 * 831, 1e-2);
    EXPECT_NEAR(material.potentialAt(100) - material.potentialAt(50), 50 * 7, 1e-6);
    EXPECT_NEAR(material.maxDiffusivity(), 83.5 / (3818 * 831), 1e-9);
}

TEST(Material, ReleasesLatentHeatBetweenSolidusAndLiquidus)
{
    const Material with = titanium({{"latentHeat", 286e3}, {"density", 4000}});
    const Material without = titanium({{"density", 4000}});
    const auto extra = [&](double from, double to)
    {
        return with.enthalpyAt(to) - with.enthalpyAt(from) - without.enthalpyAt(to) +
               without.enthalpyAt(from);
    };
    EXPECT_NEAR(extra(1000, 1878) / 4000, 0, 1);
    EXPECT_NEAR(extra(1000, 1903) / 4000, 143e3, 10);
    EXPECT_NEAR(extra(1000, 2500) / 4000, 286e3, 10);
}

TEST(Material, ConversionsInvertEachOther)
{
    const Material material = titanium({{"latentHeat", 286e3}});
    EXPECT_TRUE(rc::check(
        [&]
        {
            const double temperature = anyBetween(1, 6000);
            const double enthalpy = material.enthalpyAtPotential(material.potentialAt(temperature));
            RC_ASSERT(std::abs(material.temperature(enthalpy) - temperature) < 1e-6);
        }));
}

TEST(Material, RefusesImpossibleValues)
{
    EXPECT_THAT([] { titanium({{"liquidus", 1000}}); }, failsWith("liquidus must not lie below"));
    EXPECT_THAT([] { titanium({{"density", 0}}); }, failsWith("density must be above zero"));
    EXPECT_THAT([] { titanium({{"conductivity", {{900, 7}, {300, 9}}}}); },
                failsWith("rising order"));
}

TEST(SortedSearch, AgreesWithUpperBound)
{
    std::vector<double> rising;
    for (const double value : {0, 1, 1, 2, 4, 4, 4, 5, 7})
    {
        rising.push_back(value);
        for (int halves = -2; halves < 18; ++halves)
        {
            const double limit = halves / 2.0;
            EXPECT_EQ(countUpTo(rising, limit),
                      std::ranges::upper_bound(rising, limit) - rising.begin());
        }
    }
}
