// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Property.hpp"
#include "support/Track.hpp"

#include <cmath>
#include <numbers>

using namespace meltTrack;

namespace
{

// A smooth field that is molten within half an ellipsoid on the plate's top.
struct Blob
{
    Vec3 centre;
    Vec3 semiAxes;

    double temperature(const Vec3& point) const
    {
        double distance = 0;
        for (int axis = 0; axis < 3; ++axis)
        {
            distance += std::pow((point[axis] - centre[axis]) / semiAxes[axis], 2);
        }
        return 300 + 1400 * std::exp(0.5 * (1 - distance));
    }
};

Pool measureBlobs(const Domain& domain, const std::vector<Blob>& blobs)
{
    Json properties = constantProperties();
    properties["sources"] = dedProperties()["sources"];
    properties["sources"]["laser"].erase("bead");
    const Process process = Process::read(Entries(properties, "properties"));
    std::vector<double> field(domain.grid().cells().size());
    for (std::size_t i = 0; i < field.size(); ++i)
    {
        for (const Blob& blob : blobs)
        {
            field[i] = std::max(
                field[i],
                blob.temperature(domain.grid().box(domain.grid().cells().cell(i)).centre()));
        }
    }
    return measurePool(Part(domain, process), 0, domain.grid().cells(), field);
}

} // namespace

TEST(Pool, MeasuresAnEllipsoidToAFractionOfACell)
{
    const std::array domains{dedDomain(0.25e-3, {{0, 0, -2e-3}, {10e-3, 3e-3, 0}}),
                             dedDomain(0.25e-3, {{0, -3e-3, -2e-3}, {10e-3, 3e-3, 0}})};
    EXPECT_TRUE(rc::check(
        [&]
        {
            const bool isHalf = *rc::gen::arbitrary<bool>();
            const Blob blob{
                {anyBetween(4e-3, 6e-3), isHalf ? 0 : anyBetween(0, 0.3e-3), 0},
                {anyBetween(1e-3, 3e-3), anyBetween(0.8e-3, 2e-3), anyBetween(0.6e-3, 1.2e-3)}};
            const auto [a, b, c] = blob.semiAxes;
            const Pool pool = measureBlobs(domains.at(isHalf ? 0 : 1), {blob});
            RC_ASSERT(std::abs(pool.length / (2 * a) - 1) < 0.005);
            RC_ASSERT(std::abs(pool.width / (2 * b) - 1) < 0.005);
            RC_ASSERT(std::abs(pool.depth / c - 1) < 0.005);
            RC_ASSERT(std::abs(pool.volume / (2 * std::numbers::pi / 3 * a * b * c) - 1) < 0.02);
            RC_ASSERT(std::abs(pool.peak - blob.temperature(blob.centre)) < 6);
        }));
}

TEST(Pool, IsTheOneUnderTheBeam)
{
    const Blob underBeam{{5e-3, 0, 0}, {1e-3, 1e-3, 1e-3}};
    const Blob larger{{20e-3, 0, 0}, {3e-3, 3e-3, 2e-3}};
    const Pool pool = measureBlobs(dedDomain(0.25e-3), {underBeam, larger});
    EXPECT_NEAR(pool.length, 2e-3, 1e-5);
    EXPECT_NEAR(pool.depth, 1e-3, 1e-5);
}

TEST(Pool, EndsWhereTheMetalDoes)
{
    const Pool pool = measureBlobs(dedDomain(0.25e-3, {{4e-3, 0, -1e-3}, {10e-3, 3e-3, 0}}),
                                   {{{5e-3, 0, 0}, {2e-3, 1e-3, 2e-3}}});
    EXPECT_NEAR(pool.length, 3e-3, 1e-5);
    EXPECT_NEAR(pool.depth, 1e-3, 1e-8);
}

TEST(Pool, IsZeroBeforeAnythingMelts)
{
    const Pool pool = Track(dedProperties(), dedDomain(1e-3)).pool();
    EXPECT_EQ(pool.length + pool.width + pool.depth + pool.volume, 0);
    EXPECT_NEAR(pool.hottestCell, roomTemperature, 1e-9);
}
