// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/Designs.hpp"
#include "io/Parallel.hpp"
#include "support/CaseFolder.hpp"

#include <regex>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

// In metres.
std::vector<double> printedPool(const std::string& output)
{
    std::smatch found;
    if (!std::regex_search(output, found,
                           std::regex(R"(length (\S+) (.)m, width (\S+) .m, depth (\S+) )")))
    {
        fail("no pool in {}", output);
    }
    const double scale = found[2] == "m" ? 1e-3 : 1e-6;
    return {scale * std::stod(found[1]), scale * std::stod(found[3]), scale * std::stod(found[4])};
}

} // namespace

TEST(NewCase, GivesThePoolOfAHandMadeCase)
{
    const CaseFolder folder;
    folder.write("my alloy", "name Ti6Al4V; latentHeat 0;");
    folder.mustRun("meltNewCase a -alloy 'my alloy' -power 1.5kW -speed 600mm/min -spot 3mm");
    folder.set("a/constant/meltTrackProperties", "type", "gaussian");
    folder.set("a/constant/meltTrackProperties", "depth", "0.5e-3");
    folder.set("a/constant/meltTrackProperties", "emissivity", "0.7");
    folder.edit("a/constant/meltTrackProperties", R"(keyhole \{.*)", "");
    folder.mustRun("rm 'my alloy' && a/Allrun");

    // The DED case without a bead, from the separate code of docs/validation.md.
    const std::vector<double> pool = folder.rows("a/postProcessing/meltPool/0/meltPool.dat").back();
    EXPECT_NEAR(pool[1], 2.625e-3, 0.08e-3);
    EXPECT_NEAR(pool[2], 2.375e-3, 0.07e-3);
    EXPECT_NEAR(pool[3], 1.015e-3, 0.03e-3);
}

TEST(NewCase, LaysPowderOrABead)
{
    const CaseFolder folder;
    const std::string track = "meltNewCase -run -alloy SS316L -power 200 -speed 0.9 -spot 80um";
    EXPECT_LT(printedPool(folder.mustRun(track + " -layer 40um covered"))[2],
              printedPool(folder.mustRun(track))[2] - 10e-6);
    EXPECT_TRUE(folder.has("SS316L_200W_900mms_80um/constant/polyMesh"));
    folder.mustRun(
        "meltNewCase ded -run -alloy IN718 -power 900 -speed 30mm/s -spot 1.2mm -feedRate 4g/min");
    EXPECT_THAT(folder.read("ded/constant/meltTrackProperties"), HasSubstr("width 0.0012"));
}

TEST(NewCase, RefusesBadInputAndWritesNothing)
{
    const CaseFolder folder;
    const std::string start = "meltNewCase a -power 200 ";
    folder.expectRefusal(start + "-alloy IN625 -speed 0.8 -spot 50",
                         "-spot 50: sources/laser/radius would be 25 m");
    folder.expectRefusal(start + "-alloy IN625 -speed 800 -spot 80um", "would be 800 m/s");
    folder.expectRefusal("meltNewCase a -alloy IN625 -power 100kW -speed 10 -spot 10um",
                         "2000 beam radii");
    folder.expectRefusal(start + "-alloy IN626 -speed 0.8 -spot 80um", "IN625, IN718");
    folder.expectRefusal(start + "-alloy IN625 -speed 0.8", "-spot is missing");
    folder.expectRefusal(start + "-alloy IN625 -speed 0.8 -spot 3mm -layer 50um",
                         "needs -process lpbf");
    folder.write("own", "name IN625;\nconductivty 20;\n");
    folder.expectRefusal(start + "-alloy own -speed 0.8 -spot 80um", "own, line 2");
    folder.expectRefusal("meltNewCase 'a b' -power 200 -alloy IN625 -speed 0.8 -spot 80um",
                         "without blanks");
    EXPECT_FALSE(folder.has("a"));
    folder.write("a/notes", "mine");
    folder.expectRefusal(start + "-alloy IN625 -speed 0.8 -spot 80um", "exists already");
}

TEST(FullNewCase, IsWithinThreePerCentOfCellsHalfTheSize)
{
    const CaseFolder folder;
    const std::array alloys{"SS316L", "Ti6Al4V", "IN625", "IN718", "SS2205"};
    const Design settings = latinHypercube(3, 20, 2027);
    onAllCores(
        settings.size(),
        [&](int i)
        {
            const auto pick = [&](int factor, double low, double high)
            { return low * std::pow(high / low, settings[i][factor]); };
            const std::string command =
                i % 2 == 0
                    ? fmt::format(
                          "meltNewCase -run -alloy {} -power {:.0f} -speed {:.3g} -spot {:.3g}",
                          i % 8 == 0 ? "AlSi10Mg" : alloys[i % 5], pick(0, 100, 500),
                          pick(1, 0.3, 2.5), pick(2, 50e-6, 140e-6))
                    : fmt::format(
                          "meltNewCase -run -alloy {} -power {:.0f} -speed {:.3g} -spot {:.3g}",
                          alloys[i % 5], pick(0, 800, 3000), pick(1, 5e-3, 30e-3),
                          pick(2, 1e-3, 4e-3));
            const std::vector<double> pool = printedPool(folder.mustRun(command));
            const std::vector<double> fine =
                printedPool(folder.mustRun(fmt::format("{} -refine 2 fine{}", command, i)));
            std::string line = command;
            for (std::size_t size = 0; size < pool.size(); ++size)
            {
                EXPECT_NEAR(pool[size] / fine[size], 1, 0.03) << command;
                line += fmt::format(" {:+.1f} %", 100 * (pool[size] / fine[size] - 1));
            }
            fmt::print("{}\n", line);
        });
}
