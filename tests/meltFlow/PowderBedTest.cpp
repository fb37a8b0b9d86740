// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/PowderBed.hpp"

#include "meltFlow/FlowCase.hpp"
#include "support/Scratch.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

struct Bed : FlowCase
{
    explicit Bed(const Json& particles, double thickness = 50e-6)
        : FlowCase(withPowder(particles, thickness), cubeDomain({100, 40, 24}, 4, {2}))
    {
    }

    static Json withPowder(const Json& particles, double thickness)
    {
        Json properties = fluidProperties();
        properties["powder"] = {{"thickness", thickness},
                                {"packing", 0.5},
                                {"conductivity", 0.3},
                                {"particles", particles}};
        properties["sources"]["laser"] = plainBeam(100, 40e-6, 1, {1e-4, 0, thickness}, 5e-4);
        return properties;
    }

    std::vector<Particle> laid() const { return layBed(part, properties.section("powder")); }
};

std::vector<Particle> readDump(const std::string& text)
{
    const Scratch folder;
    folder.write("dump", text);
    return readParticles(folder.path() / "dump", cubeDomain({100, 40, 24}, 4, {2}));
}

auto refusal(const std::string& text)
{
    return testing::ThrowsMessage<std::exception>(HasSubstr(text));
}

constexpr const char* dumpHeader =
    "ITEM: TIMESTEP\n750\nITEM: NUMBER OF ATOMS\n2\n"
    "ITEM: BOX BOUNDS mm mm mm\n0 1e-3\n0 1e-3\n0 1e-3\nITEM: ATOMS ";

} // namespace

TEST(PowderBed, ParticlesRestWithoutOverlapOnThePlateOrOnOthers)
{
    const Bed bed(Json{{"diameters", {20e-6, 95e-6}}});
    const std::vector<Particle> particles = bed.laid();
    ASSERT_GT(particles.size(), 300);
    int onThree = 0;
    int raised = 0;
    for (const auto& [centre, radius] : particles)
    {
        EXPECT_THAT(radius, testing::AllOf(testing::Ge(10e-6), testing::Le(47.5e-6)));
        EXPECT_THAT(centre[vertical], testing::AllOf(testing::Ge(radius), testing::Le(50e-6)));
        int contacts = -1; // with itself
        for (const Particle& other : particles)
        {
            const double gap = distance(centre, other.centre) - radius - other.radius;
            EXPECT_TRUE(gap > -1e-12 || other.centre == centre);
            contacts += gap < 0.02 * radius ? 1 : 0;
        }
        const bool isRaised = centre[vertical] > radius * (1 + 1e-9);
        EXPECT_TRUE(!isRaised || contacts > 0);
        raised += isRaised ? 1 : 0;
        onThree += isRaised && contacts >= 3 ? 1 : 0;
    }
    std::cout << onThree << " of " << raised << " raised particles touch three\n";
    EXPECT_GT(onThree, raised / 2);

    const std::vector<double> fill = fillOf(bed.part, particles);
    EXPECT_NEAR((std::reduce(fill.begin(), fill.end()) / (100 * 40) - 4) / 5, 0.5, 0.06);
}

TEST(PowderBed, FollowsItsSeedAndItsSieveCurve)
{
    Json particles{{"diameters", {{10e-6, 0}, {18e-6, 0.5}, {40e-6, 1}}}, {"seed", 3}};
    const std::vector<Particle> first = Bed(particles, 100e-6).laid();
    EXPECT_EQ(first.back().centre, Bed(particles, 100e-6).laid().back().centre);
    particles["seed"] = 4;
    EXPECT_NE(first.back().centre, Bed(particles, 100e-6).laid().back().centre);

    double fine = 0;
    double all = 0;
    for (const Particle& particle : first)
    {
        all += std::pow(particle.radius, 3);
        fine += particle.radius < 9e-6 ? std::pow(particle.radius, 3) : 0;
    }
    EXPECT_NEAR(fine / all, 0.5, 0.04);
}

TEST(PowderBed, CellsHoldASpheresTrueVolume)
{
    const Bed bed(Json::object());
    for (const double radius : {4e-6, 11e-6, 47e-6})
    {
        const std::vector<double> fill = fillOf(bed.part, {{{333e-6, 171e-6, radius}, radius}});
        const double volume = (std::reduce(fill.begin(), fill.end()) - 100 * 40 * 4) * 1e-15;
        EXPECT_NEAR(volume / (4 * std::numbers::pi / 3 * std::pow(radius, 3)), 1, 5e-3);
    }
}

TEST(ParticleFile, GivesTheSameParticlesInEachUsualForm)
{
    const std::string header = dumpHeader;
    const std::string rows = "1e-4 2e-4 2e-5 2e-5 \n3e-4 -1e-4 1e-5 1e-5\n";
    const std::vector<std::string> texts{
        header + "v_x1 v_y1 v_z1 v_rad1 \n" + rows,
        rows,
        header + "x y z radius\n9e-4 2e-4 9e-5 2e-5\n1e-4 1e-4 9e-5 1e-5\n" + header +
            "x y z radius\n" + rows,
        header + "id type diameter X Y Z\n1 1 4e-5 1e-4 2e-4 2e-5\n2 1 2e-5 3e-4 -1e-4 1e-5\n",
        std::string(
            "My bed\r\nx\ty\tz\tr\r\n\r\n0,0001\t0,0002\t2e-5\t2e-5\r\n3e-4\t-1e-4\t1e-5\t1e-5"),
        std::string("x,y,z,r\r1e-4,2e-4,2e-5,2e-5\r,,,\r3e-4, -1e-4, 1e-5, 1e-5\r"),
        std::string("X;Y;Z;Radius\n0,0001;0,0002;2e-5;2e-5\n3e-4;-1e-4;1e-5;1e-5\n")};
    for (const std::string& text : texts)
    {
        const std::vector<Particle> particles = readDump(text);
        ASSERT_EQ(particles.size(), 2) << text;
        EXPECT_EQ(particles[0].centre, (Vec3{1e-4, 2e-4, 2e-5})) << text;
        EXPECT_EQ(particles[1].radius, 1e-5) << text;
    }
}

TEST(ParticleFile, NamesTheLineAndTheCauseOfAFault)
{
    const std::string start = dumpHeader + std::string("x y z radius\n1e-4 2e-4 2e-5 2e-5\n");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {start + "0.3 0.1 0.02 0.02\n", "line 11: the particle at (0.3 0.1 0.02)"},
             {start + "1e-4 1e-4 1.9e-4 2e-5\n", "outside the mesh"},
             {start + "1e-4 1e-4 2e-5\n", "line 11: a row has 4 values"},
             {start + "1e-4 1e-4 x 2e-5\n", "is not a number"},
             {start + "1e-4 1e-4 2e-5 0\n", "above zero"},
             {"x y z r\nNaN 2e-4 2e-5 2e-5\n1e-4 2e-4 2e-5 2e-5\n",
              "line 2: \"NaN\" is not a number"},
             {start, "announces 2 particles, and has 1"},
             {dumpHeader + std::string("id x y z\n"), "needs x, y, z and radius"},
             {"", "has no particles"}})
    {
        EXPECT_THAT([&] { readDump(text); }, refusal(cause));
    }
}
