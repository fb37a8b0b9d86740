// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Property.hpp"
#include "support/Repeated.hpp"
#include "support/Scratch.hpp"
#include "support/Track.hpp"

#include <cfenv>
#include <cmath>
#include <numbers>

using namespace meltTrack;
using testing::DoubleNear;
using testing::Pointwise;

namespace
{

class ScanFile : public testing::Test
{
protected:
    // The DED case without its bead, on a path of ours or of a file.
    static Json along(const Json& path)
    {
        Json properties = dedProperties();
        properties["sources"]["laser"].erase("bead");
        properties["sources"]["laser"]["path"] = path;
        return properties;
    }
    Json along(const std::string& format, const std::string& text, Json path = Json::object()) const
    {
        path.update({{"format", format}, {"file", folder.write("scan", text).string()}});
        return along(path);
    }

    static Source sourceOf(const Json& properties)
    {
        return Process::read(Entries(properties, "properties")).sources[0];
    }

    // Times, ends and power of each stroke.
    static std::vector<double> strokesOf(const Json& properties)
    {
        std::vector<double> numbers;
        const Source source = sourceOf(properties);
        for (const Stroke& s : source.scan->strokes())
        {
            numbers.insert(numbers.end(), {s.startTime, s.endTime, s.from[0], s.from[1], s.to[0],
                                           s.to[1], s.startPower});
        }
        return numbers;
    }

    auto solving(const std::string& format, const std::string& text) const
    {
        return [properties = along(format, text)]
        { const Track track(properties, wholePlate(1e-3)); };
    }

    static Domain wholePlate(double cellSize)
    {
        return dedDomain(cellSize, {{-5e-3, -5e-3, -2e-3}, {15e-3, 11e-3, 0}});
    }

    Scratch folder;
};

// Waits 0.1 s, goes 4 mm along x at 1500 W, then 3 mm along y at 750 W.
const std::vector<double> corner{0.1, 0.5,  1e-3, 2e-3, 5e-3, 2e-3, 1500,
                                 0.5, 0.65, 5e-3, 2e-3, 5e-3, 5e-3, 750};
constexpr const char* cornerRows = "Mode X Y Z Power Param\n1 0.001 0.002 0 0 0.1\n0 0.005 0.002 0 "
                                   "1500 0.01\n0 0.005 0.005 0 750 0.02\n";

} // namespace

TEST_F(ScanFile, EveryFormatGivesTheSameStrokes)
{
    const auto expectCorner = [&](const Json& properties)
    {
        EXPECT_THAT(strokesOf(properties), Pointwise(DoubleNear(1e-12), corner))
            << folder.read("scan");
    };
    expectCorner(along("additiveFoam", cornerRows));
    expectCorner(along("finch", cornerRows));
    expectCorner(along("threeDThesis", "Mode\tX(mm)\tY(mm)\tZ(mm)\tPmod\tTime(s)\n1\t1\t2\t0\t0\t1."
                                       "00E-01\n0\t5\t2\t0\t1\t0.01\n0\t5\t5\t0\t0.5\t0.02"));
    expectCorner(
        along("adamantine",
              "Number of path segments\n1\nMode x y z pmod param\n1 1e-3 2e-3 0 0 0.1\n"
              "0 5e-3 2e-3 0 1 0.01\n0 5e-3 5e-3 0 0.5 0.02\nSCAN_PATH_END\n0 0 0 0 1 1\n"));
    expectCorner(along("gcode",
                       "%\nG21 G90 (metric)\nN10 g0 x1 y2\nG4 P100\nM3 ; on\nG1X5F600\nM104 "
                       "S200\nG91 Y3 F1200 S750\nM5\nG1 X9\nM30\nM3 X1\n",
                       {{"dwellUnit", 1e-3}}));
    expectCorner(
        along("gcode", "G0 X1 Y2\nG92 X0 Y0\nG4 S0.1\nM4 S1500\nG1 X4 F600\nS750\nY3 F1200\n"));
}

TEST_F(ScanFile, RowsAsPeopleSaveThemReadAsCleanOnes)
{
    for (const char* text : {
             "1 0.001 0.002 0 0 0.1\n0 0.005 0.002 0 1500 0.01\n0 0.005 0.005 0 750 0.02",
             "Mode X Y Z P V\r\n1 0.001 0.002 0 0 0.1\r\n\r\n# go\r\n0 0.005 0.002 0 1500 0.01 // "
             "x\r\n  0 0.005 0.005 0 750 0.02 \r\n",
             "Job 7\nmode,x,y,z,p,v\n1,0.001,0.002,0,0,0.1,\n,,,,,\n0, 0.005, 0.002, 0, 1500, "
             "0.01\n0,0.005,0.005,0,750,0.02\n",
             "mode;x;y;z;p;v\n1;0,001;0,002;0;0;0,1\n0;0,005;0,002;0;1500;0,01\n0;0,005;0,005;0;"
             "750;0,02\n",
             "1\t0,001\t0,002\t0\t0\t0,1\r0\t0,005\t0,002\t0\t1500\t0,01\r0\t0,005\t0,"
             "005\t0\t750\t0,02\r",
         })
    {
        EXPECT_THAT(strokesOf(along("additiveFoam", text)), Pointwise(DoubleNear(1e-12), corner))
            << text;
    }
}

TEST_F(ScanFile, FaultsAreRefusedWithTheirLine)
{
    EXPECT_THAT(solving("additiveFoam", "h\n0 0.005 0 0 1500 0\n"),
                failsWith("scan, line 2: the speed must be above zero"));
    EXPECT_THAT(solving("additiveFoam", "h\n\n2 0.005 0 0 1500 1\n"),
                failsWith("line 3: the mode is 2"));
    EXPECT_THAT(solving("additiveFoam", "O 0.005 0 0 1500 1\n"),
                failsWith("line 1: \"O\" is not a number"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 1500\n"), failsWith("this one has 5"));
    EXPECT_THAT(solving("additiveFoam", "1,#DIV/0!,0,0,0,1\n"), failsWith("line 1: a row has"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 1,500 1\n"), failsWith("group thousands"));
    EXPECT_THAT(solving("additiveFoam", "0;0,005;0;0;1.500;1\n"), failsWith("group thousands"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 -1 1\n"),
                failsWith("power must not be negative"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 1500 800\n"), failsWith("on at 800 m/s"));
    EXPECT_THAT(
        solving("additiveFoam", "h\n0 5 0 0 1500 0.01\n"),
        failsWith("line 2: the path spans 5 m and the mesh 0.02 m: is the file in millimetres?"));
    EXPECT_THAT(solving("additiveFoam", "1 0.03 0 0 0 0\n0 0.04 0 0 1500 1\n"),
                failsWith("never touches the mesh"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 9 1\n0 0 0 1e-3 9 1\n"),
                failsWith("Several layers need a bead or powder"));
    EXPECT_THAT(solving("additiveFoam", "0 0.005 0 0 0 1\n"), failsWith("never turns the beam on"));
    EXPECT_THAT(solving("threeDThesis", "0 0.005 0 0 1 0.01\n"),
                failsWith("is the file in metres"));
    EXPECT_THAT(solving("threeDThesis", "0 5 0 0 1500 0.01\n"), failsWith("is it in watts?"));
    EXPECT_THAT(solving("adamantine", "0 0.005 0 0 1 0.01\n"), failsWith("must be 1"));
    EXPECT_THAT(solving("gcode", "M3\nG18\n"), failsWith("line 2: G18 is not supported"));
    EXPECT_THAT(solving("gcode", "M3\nG4 P5\n"), failsWith("dwellUnit"));
    EXPECT_THAT(solving("gcode", "M3\nG1 X1,5\n"), failsWith("line 2: \",5\" is not a letter"));
    EXPECT_THAT(solving("gcode", "M3\nG2 X4 I1\n"), failsWith("on one circle"));
    EXPECT_THAT(solving("csv", ""), failsWith("csv is unknown; known formats"));
}

TEST_F(ScanFile, ArcsFollowTheirCircleInTheRightSenseAndTime)
{
    constexpr double quarter = std::numbers::pi / 2 * 4e-3 / 10e-3;
    const auto expectArc =
        [&](const std::string& arc, double quarters, double middleX, double middleY)
    {
        const Source source = sourceOf(along("gcode", "G0 X4\nM3 F600\n" + arc));
        EXPECT_NEAR(source.duration, quarters * quarter, 1e-9) << arc;
        EXPECT_THAT(source.position(source.duration / 2),
                    Pointwise(DoubleNear(2e-5), Vec3{middleX, middleY, 0}))
            << arc;
    };
    constexpr double diagonal = 4e-3 / std::numbers::sqrt2;
    expectArc("G3 X0 Y4 I-4", 1, diagonal, diagonal);
    expectArc("G2 X0 Y4 I-4", 3, -diagonal, -diagonal);
    expectArc("G3 X0 Y4 R4", 1, diagonal, diagonal);
    expectArc("G2 X0 Y4 R-4", 3, -diagonal, -diagonal);
    expectArc("G2 I-4", 4, -4e-3, 0);
}

TEST_F(ScanFile, TimeTablesAreInterpolatedAndClamped)
{
    const Json path{
        {"powerFile",
         folder.write("power", "3\n(\n(0.1 1000) // ramp\n(0.3 2000)\n(0.4 0)\n)").string()}};
    Track track(along("laserbeamFoam", "((0 (0 0 0)) (0.2 (4e-3 2e-3 0)))", path),
                wholePlate(1e-3));
    EXPECT_THAT(track.process.sources[0].position(0.05),
                Pointwise(DoubleNear(1e-12), Vec3{1e-3, 0.5e-3, 0}));
    EXPECT_THAT(track.process.sources[0].position(0.35),
                Pointwise(DoubleNear(1e-12), Vec3{4e-3, 2e-3, 0}));
    track.solver.advanceTo(0.5);
    EXPECT_NEAR(track.solver.energy().absorbed, 0.3 * (100 + 300 + 100), 1e-8);
    EXPECT_THAT([&] { sourceOf(along("laserbeamFoam", "((0 (0 0 0))\n(1 (0 0", path)); },
                failsWith("truncated"));
    EXPECT_THAT([&] { sourceOf(along("laserbeamFoam", "((1 (0 0 0))\n(1 (0 0 0)))", path)); },
                failsWith("line 2: times must rise"));
}

TEST_F(ScanFile, AStraightFileGivesTheFieldOfAStraightPath)
{
    const auto solve = [](Json properties)
    {
        properties["sources"]["laser"].update({{"type", "goldak"}, {"front", 0.5}, {"rear", 1.2}});
        Track track(properties, wholePlate(0.5e-3));
        track.solver.advanceTo(0.45);
        std::vector<double> results = track.temperatures();
        results.insert(results.end(), {1e6 * track.pool().length, 1e6 * track.pool().width});
        return results;
    };
    EXPECT_THAT(
        solve(along("additiveFoam", "0 0.003 0.004 0 1500 0.01\n")),
        Pointwise(
            DoubleNear(1e-4),
            solve(along({{"start", {0, 0, 0}}, {"direction", {3, 4, 0}}, {"duration", 0.5}}))));
}

TEST_F(ScanFile, ThePoolIsMeasuredAlongTheCurrentTravel)
{
    const auto poolAfter = [&](const char* rows)
    {
        Track track(along("additiveFoam", rows), wholePlate(0.25e-3));
        track.solver.advanceTo(1.2);
        return track.pool();
    };
    const Pool endingAlongY = poolAfter("0 0.006 0 0 1500 0.01\n0 0.006 0.007 0 1500 0.01\n");
    const Pool endingAlongX = poolAfter("0 0 0.006 0 1500 0.01\n0 0.007 0.006 0 1500 0.01\n");
    EXPECT_GT(endingAlongY.length, 1.05 * endingAlongY.width);
    EXPECT_NEAR(endingAlongY.length / endingAlongX.length, 1, 0.005);
    EXPECT_NEAR(endingAlongY.width / endingAlongX.width, 1, 0.005);
}

TEST_F(ScanFile, AllPowerEntersHoweverStrokesFallInTheSteps)
{
    EXPECT_TRUE(rc::check(
        [&]
        {
            std::string rows = "1 0 0 0 100 1e-4\n";
            double offered = 100 * 1e-4;
            for (int i = *rc::gen::inRange(1, 30); i > 0; --i)
            {
                const double power = *rc::gen::element(0.0, anyBetween(1, 2000));
                const double duration = anyBetween(0, 0.01);
                rows += fmt::format("1 {} {} 0 {} {}\n", anyBetween(0, 9e-3), anyBetween(0, 6e-3),
                                    power, duration);
                offered += power * duration;
            }
            Track track(along("additiveFoam", rows), wholePlate(1e-3));
            track.solver.advanceTo(0.31);
            const auto [absorbed, lost, stored] = track.solver.energy();
            RC_ASSERT(std::abs(absorbed / (0.3 * offered) - 1) < 1e-9);
            RC_ASSERT(std::abs(absorbed - lost - stored) < 1e-7);
        }));
}

TEST_F(ScanFile, ARasterCoversItsRectangle)
{
    const Json plain{
        {"corner", {1e-3, 2e-3, 0}}, {"size", {4e-3, 1e-3}}, {"hatch", 1e-3}, {"dwell", 0.1}};
    EXPECT_THAT(
        strokesOf(along({{"raster", plain}})),
        Pointwise(DoubleNear(1e-9), std::vector<double>{0, 0.4, 1e-3, 2e-3, 5e-3, 2e-3, 1500, 0.5,
                                                        0.9, 5e-3, 3e-3, 1e-3, 3e-3, 1500}));
    EXPECT_TRUE(rc::check(
        []
        {
            const Json raster{{"corner", {0, 0, 0}},
                              {"size", {8e-3, 5e-3}},
                              {"hatch", 2e-5},
                              {"angle", anyBetween(-360, 360)}};
            const Source source = sourceOf(along({{"raster", raster}}));
            RC_ASSERT(std::abs(source.duration * 10e-3 * 2e-5 / 40e-6 - 1) < 0.005);
            RC_ASSERT(source.scan->bounds().width(0) < 8.000001e-3);
        }));
}

TEST_F(ScanFile, ReadsGcodeAsSlicersAndPostProcessorsWriteIt)
{
    const std::string text =
        "M203 X200 Y200\nM117 Layer 1, wall\n(pass #1; outer) G0 X1 Y2\nG4 S0.1\nM3\n"
        "G1X5E-.8F600\nM205 X9 F1\nG1 Y5 E-2 F1200 S750*71\n";
    EXPECT_THAT(strokesOf(along("gcode", text)), Pointwise(DoubleNear(1e-12), corner));
    EXPECT_THAT(solving("gcode", "M3\nG1 X1e-05\n"), failsWith("line 2: X has an exponent"));
    EXPECT_THAT(solving("gcode", "M3\nG1 X1 G1 X2\n"), failsWith("line 2: X stands twice"));
}

TEST_F(ScanFile, MakesAWholeCircleWhateverTheSignOfZero)
{
    for (const char* arc : {"G2 X-4 Y-0 I4", "G3 X-4 Y-0 I4", "G3 X-4 Y-0.000000000000000001 I4"})
    {
        EXPECT_NEAR(sourceOf(along("gcode", std::string("G0 X-4\nM3 F600\n") + arc)).duration,
                    0.8 * std::numbers::pi, 1e-9)
            << arc;
    }
}

TEST_F(ScanFile, ReadsTimeTablesWithBlockComments)
{
    const Json path{
        {"powerFile",
         folder.write("power", "/* t (s)\n P (W) */ ((0 9) /* off */ (1 0))").string()}};
    EXPECT_EQ(sourceOf(along("laserbeamFoam", "((0 (0 0 0)))", path)).duration, 1);
    EXPECT_THAT([&] { sourceOf(along("laserbeamFoam", ")((0 (0 0 0))", path)); },
                failsWith("line 1: this bracket closes none"));
}

TEST_F(ScanFile, RefusesWhatIsPastItsLimits)
{
    feenableexcept(FE_OVERFLOW); // as OpenFOAM does
    for (const char* row :
         {"1 1e308 0 0 1 1", "1 0 0 0 1e308 1", "1 0 0 0 1 1e308", "0 1 0 0 1 1e-320"})
    {
        EXPECT_THAT(solving("additiveFoam", row), failsWith("past the limit of 1e+12")) << row;
    }
    EXPECT_EQ(fedisableexcept(FE_OVERFLOW), FE_OVERFLOW);
    EXPECT_THAT(solving("gcode", repeated("G2 I99999999\n", 40)),
                failsWith("line 32: the arcs need more than the limit"));
    for (const int rotation : {0, 67})
    {
        const Json path{{"raster", {{"corner", {0, 0, 0}}, {"size", {1, 1}}, {"hatch", 1e-3}}},
                        {"layers", {{"count", 20'000}, {"height", 1e-3}, {"rotation", rotation}}}};
        EXPECT_THAT([&] { sourceOf(along(path)); },
                    failsWith("strokes, above the limit of 20000000"));
    }
}
