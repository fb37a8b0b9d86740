// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/CaseFolder.hpp"
#include "support/SharedData.hpp"

#include <iterator>
#include <numeric>
#include <sstream>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

constexpr const char* calibrateDict = "system/calibrateDict";

std::vector<double> column(const CaseFolder& folder, const Path& file, const std::string& name)
{
    return Table(folder.path() / file, {name}).numbers(name);
}

// Of a sweep over measured tracks, in per cent.
std::vector<double> errorsOf(const CaseFolder& folder, const Path& sweep, const std::string& size)
{
    std::vector<double> errors = column(folder, sweep, size + "_simulated");
    std::ranges::transform(errors, column(folder, sweep, size), errors.begin(),
                           [](double simulated, double measured)
                           { return 100 * std::abs(simulated / measured - 1); });
    return errors;
}

} // namespace

TEST(Calibration, PredictsTwoOfNistsTracksFromTheThird)
{
    const CaseFolder folder("lpbf/nistCalibration");
    folder.mustRun("./Allrun");
    for (const char* size : {"width_um", "depth_um"})
    {
        EXPECT_THAT(errorsOf(folder, "runs/track/sweep.csv", size),
                    testing::ElementsAre(testing::Lt(10), testing::Lt(1), testing::Lt(10)));
    }
    EXPECT_THAT(folder.read("runs/track/calibration/fit.svg"), HasSubstr("depth_um"));
    EXPECT_THAT(folder.read("runs/track/previous/1/constant/meltTrackProperties"),
                HasSubstr("absorptivity    0.3;"));
}

TEST(Calibration, RecoversAnAbsorptivityFromALineOfTemperatures)
{
    const SmallTrack folder;
    std::string points;
    for (int i = 0; i < 8; ++i)
    {
        points += fmt::format("({} 2e-3 0)", (4.1 + i) * 1e-3);
    }
    folder.write(controlDict, folder.read(controlDict) +
                                  "functions { line { type probes; libs (sampling); fields (T); "
                                  "interpolationScheme cellPoint; probeLocations (" +
                                  points + "); } }");
    folder.mustRun("blockMesh && meltTrackFoam");
    const std::vector<double> last = folder.rows("postProcessing/line/0/T").back();
    std::string table = "x_mm\tcamera\n";
    for (int i = 0; i < 8; ++i)
    {
        table += fmt::format("{}\t{}\n", 4.1 + i, last[i + 1] - 273.15);
    }
    folder.write("line.tsv", table);
    const std::string dictionary =
        R"(fit { eta { entry "sources/laser/absorptivity"; range (0.1 0.6); start 0.45; } }
        measurements { ir { file "line.tsv"; columns { x_mm { coordinate x; scale 1e-3; }
            camera { result T; offset 273.15; point (0 2e-3 0); time 0.6; } } } })";
    folder.write(calibrateDict, dictionary);
    folder.mustRun("meltCalibrate");
    EXPECT_NEAR(column(folder, "calibration/fitted.csv", "value")[0], 0.3, 0.002);

    folder.edit(calibrateDict, "scale 1e-3;", "");
    folder.expectRefusal("meltCalibrate", "lies outside the mesh");
    folder.write(calibrateDict, dictionary);
    folder.edit(calibrateDict, "time 0.6;", "");
    folder.expectRefusal("meltCalibrate", "time is missing");
}

TEST(Calibration, SaysWhatTheDataCannotTell)
{
    const CaseFolder folder("lpbf/amb2018");
    folder.write(
        "pools.csv",
        "sources/laser/speed,width,depth\n0.4,148e-6,42e-6\n0.8,123e-6,36e-6\n1.2,106e-6,\n");
    folder.write(calibrateDict,
                 R"(mesh sized; fineness 0.5; measurements { pools { file "pools.csv"; } }
        fit { eta { entry "sources/laser/absorptivity"; range (0.1 0.6); }
              watts { entry "sources/laser/power"; range (100 300); }
              h { entry "surface/h"; range (5 30); } })");
    EXPECT_THAT(folder.mustRun("meltCalibrate"),
                testing::AllOf(HasSubstr("cannot tell eta from watts"),
                               HasSubstr("do not pin h down"),
                               HasSubstr("1 of 3 rows have blank cells")));

    folder.write("pools.csv", "width\n148\n");
    folder.expectRefusal("meltCalibrate", "pools.csv, line 2: width would be 148 m");
    folder.edit(calibrateDict, "0.1 0.6", "10 60");
    folder.expectRefusal("meltCalibrate", "fit/eta/range is not allowed");
    folder.edit(calibrateDict, "surface/h", "surfase/h");
    folder.expectRefusal("meltCalibrate", "has no entry surfase/h");
}

TEST(FullCalibration, RecoversHFromANoisyThermocouple)
{
    const CaseFolder folder("ded/thermocouple");
    fmt::print("{}", folder.mustRun("./Allrun"));
    EXPECT_NEAR(column(folder, "runs/fit/calibration/fitted.csv", "value")[0], 40, 0.8);
}

using FullHofmann = WithSharedData;

TEST_F(FullHofmann, CalibrationBeatsTheBestFitToSixteenTracks)
{
    const CaseFolder folder;
    const Path tracks = sharedData("tracks/lpbf_316l_hofmann_bare.csv");
    const Table table(tracks, {"setting"});
    const std::vector<double> settings = table.numbers("setting");
    const Table draws(sharedData("n16_draws.csv"), {"table", "rows"});
    const std::vector<std::string_view> names = draws.words("table");
    const std::size_t first = std::ranges::find(names, "lpbf_316l_hofmann_bare") - names.begin();
    const std::string columns = R"(columns { power_W { entry "sources/laser/power"; }
        speed_mm_s { entry "sources/laser/speed"; scale 1e-3; } spot_um { entry "sources/laser/radius"; scale 0.5e-6; }
        width_um { result width; scale 1e-6; } depth_um { result depth; scale 1e-6; } })";
    constexpr int drawCount = 3;
    std::array<double, 2> errors{};
    for (std::size_t draw = first; draw < first + drawCount; ++draw)
    {
        std::istringstream listed{std::string(draws.words("rows")[draw])};
        const std::vector<std::size_t> seen(std::istream_iterator<std::size_t>{listed}, {});
        std::vector<std::size_t> unseen;
        for (std::size_t row = 0; row < settings.size(); ++row)
        {
            if (std::ranges::none_of(seen, [&](std::size_t other)
                                     { return settings[other] == settings[row]; }))
            {
                unseen.push_back(row);
            }
        }
        folder.mustRun("rm -rf a; meltNewCase a -alloy SS316L -power 200 -speed 0.8 -spot 80um");
        table.writeRowsWith(folder.path() / "a/seen.csv", seen, {});
        table.writeRowsWith(folder.path() / "a/unseen.csv", unseen, {});
        folder.write("a/system/sweepDict", "file \"unseen.csv\";" + columns);
        folder.write("a/system/calibrateDict", R"(fit {
            absorptivity { entry "sources/laser/absorptivity"; range (0.15 0.7); }
            penetration { entry "sources/laser/keyhole/penetration"; range (0.3 2.5); }
            trapping { entry "sources/laser/keyhole/trapping"; range (0 1); }
            spread { entry "sources/laser/keyhole/spread"; range (0 0.5); } }
            measurements { tracks { file "seen.csv"; )" +
                                                   columns + "} }");
        fmt::print("{}", folder.mustRun("cd a && meltCalibrate -apply && meltSweep"));
        for (int size = 0; size < 2; ++size)
        {
            const std::vector<double> found =
                errorsOf(folder, "a/sweep.csv", size == 0 ? "width_um" : "depth_um");
            const double mean =
                std::reduce(found.begin(), found.end()) / static_cast<double>(found.size());
            fmt::print("Mean error on unseen tracks: {:.1f} %\n", mean);
            errors[size] += mean / drawCount;
        }
    }
    EXPECT_LT(errors[0], 10.5);
    EXPECT_LT(errors[1], 22.7);
}
