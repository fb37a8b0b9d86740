// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/CaseFolder.hpp"

#include <numbers>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

constexpr double interpassLimit = 423.15;

// The tutorial in cells of 1 mm, with a size model of made-up beads that follow the wire's volume.
class SmallBead : public CaseFolder
{
public:
    SmallBead() : CaseFolder("waam/duplexBead") { set(blockMeshDict, "cellSize", "1e-3"); }

    void fitModel() const
    {
        std::string table = "wire_cm_min,speed_cm_min,current_A,width_mm,height_mm\n";
        for (int i = 0; i < 27; ++i)
        {
            const std::array level{i % 3, i / 3 % 3, i / 9};
            const double wire = 160 + 40 * level[0];
            const double speed = 20 + 4 * level[1];
            const double current = 140 + 20 * level[2];
            const double width = 7.5 * current / 160 * std::sqrt(24 / speed);
            const double area = std::numbers::pi / 4 * 1.44 * wire / speed;
            table += fmt::format("{},{},{},{},{}\n", wire, speed, current, width,
                                 std::numbers::pi / 2 * area / width);
        }
        write("beads.csv", table);
        mustRun("sizeFit beads.csv -inputs '(wire_cm_min speed_cm_min current_A)' -outputs "
                "'(width_mm height_mm)' -model powerLaw -folds 0 -save model.json");
    }
};

double planned(const CaseFolder& folder, const Path& wall, const std::string& column)
{
    return Table(folder.path() / wall / "plan.csv", {column}).numbers(column).front();
}

void expectWallAsPlanned(const CaseFolder& folder, const Path& wall, double width, double height)
{
    const std::vector<double> cut =
        folder.rows(wall / "postProcessing/crossSection/0/crossSection.dat").back();
    EXPECT_NEAR(1e3 * cut[5], width, planned(folder, wall, "beadWidth_mm") / 2);
    EXPECT_NEAR(1e3 * cut[6], height, planned(folder, wall, "beadHeight_mm"));
    const Rows passes = folder.rows(wall / "postProcessing/interpass/0/interpass.dat");
    EXPECT_EQ(passes.size(),
              planned(folder, wall, "beadsPerLayer") * planned(folder, wall, "layers"));
    for (const std::vector<double>& pass : passes)
    {
        EXPECT_LE(pass[5], interpassLimit);
    }
    folder.expectEnergyToClose(wall);
}

// Of the columns width_mm and height_mm in a run's unseen settings, in per cent.
double largestError(const CaseFolder& bead, const std::string& model)
{
    bead.mustRun(
        fmt::format("sizePredict runs/1/{}.json runs/1/unseen.csv -output {}.csv", model, model));
    const Table table(bead.path() / (model + ".csv"), {"width_mm"});
    double largest = 0;
    for (const std::string size : {"width_mm", "height_mm"})
    {
        const std::vector<double> solved = table.numbers(size);
        const std::vector<double> predicted = table.numbers(size + "_predicted");
        for (std::size_t i = 0; i < solved.size(); ++i)
        {
            largest = std::max(largest, 100 * std::abs(predicted[i] / solved[i] - 1));
        }
    }
    return largest;
}

void expectPapersTrends(const CaseFolder& bead)
{
    // Five levels each of the wire feed, the speed and the current.
    const Rows rows = bead.rows("runs/1/oneFactor.csv");
    ASSERT_EQ(rows.size(), 15);
    constexpr std::array widthRises{true, false, true};
    constexpr std::array heightRises{true, false, false};
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        if (i % 5 > 0)
        {
            EXPECT_EQ(rows[i][3] > rows[i - 1][3], widthRises.at(i / 5)) << i;
            EXPECT_EQ(rows[i][4] > rows[i - 1][4], heightRises.at(i / 5)) << i;
        }
    }
}

} // namespace

TEST(WireArc, AWallKeepsItsInterpassLimitByThePlannedDwellsAlone)
{
    const SmallBead bead;
    bead.fitModel();
    bead.mustRun("wallPlan model.json -width 13mm -height 2.5mm -length 20mm -interpass 150C "
                 "-plate '(50mm 40mm 8mm)' -clamp 2000 -fix '(wire_cm_min 200)' -output wall");
    EXPECT_EQ(planned(bead, "wall", "beadsPerLayer"), 2);
    EXPECT_EQ(planned(bead, "wall", "wire_cm_min"), 200);
    EXPECT_NEAR(planned(bead, "wall", "wallWidth_mm"), 13, 0.05);
    EXPECT_GT(planned(bead, "wall", "dwelling_s"), 0);
    bead.edit("wall/constant/meltTrackProperties", "interpassTemperature[^;]*;", "");
    bead.mustRun("wall/Allrun");
    expectWallAsPlanned(bead, "wall", 13, 2.5);
}

TEST(WireArc, APlanRefusesWhatItCannotBuildAndLeavesNothing)
{
    const SmallBead bead;
    bead.fitModel();
    const std::string plan = "wallPlan model.json -output wall -height 2mm ";
    bead.expectRefusal(plan + "-width 12 -length 30mm", "add a unit");
    bead.expectRefusal(plan + "-width 12mm -length 3mm", "too short");
    bead.expectRefusal(plan + "-width 12mm -length 30mm -interpass 150", "-interpass 150C");
    bead.expectRefusal(plan + "-width 12mm -length 30mm -plate '(20mm 40mm 5mm)'", "no room");
    bead.expectRefusal("wallPlan model.json -output wall -height 0.1 -width 0.1 -length 2",
                       "a shorter piece");
    EXPECT_THAT(bead.mustRun("ls"), testing::Not(HasSubstr("wall")));
    bead.write("wall/notes", "mine");
    bead.expectRefusal(plan + "-width 12mm -length 30mm", "exists already");
}

TEST(WireArc, ACalibrationFindsTheContactAngleOfASweep)
{
    const SmallBead bead;
    bead.set(propertiesFile, "shape", "cosine; contactAngle 60");
    bead.set(propertiesFile, "duration", "4");
    bead.set(controlDict, "endTime", "4");
    bead.write("rows.csv", "sources/torch/arc/current\n150\n170\n");
    bead.mustRun("rm system/sweepDict && meltSweep -rows rows.csv -output beads.csv && "
                 "cut -d, -f1,5 beads.csv >widths.csv");
    EXPECT_THAT(bead.read("widths.csv"), HasSubstr("beadWidth"));
    bead.edit(propertiesFile, "contactAngle 60", "contactAngle 70");
    bead.write("system/calibrateDict",
               "fit { angle { entry \"sources/torch/bead/contactAngle\"; range (40 90); } }\n"
               "measurements { beads { file \"widths.csv\"; } }");
    bead.mustRun("meltCalibrate -apply");
    EXPECT_THAT(bead.read(propertiesFile), testing::ContainsRegex("contactAngle (59\\.9|60[.;])"));
}

TEST(WireArc, TheTutorialRunsAtReducedSize)
{
    const SmallBead bead;
    bead.set(blockMeshDict, "cellSize", "2e-3");
    bead.mustRun("WALL='-width 7mm -height 2mm -length 15mm' ./Allrun");
    expectPapersTrends(bead);
    expectWallAsPlanned(bead, "runs/1/wall", 7, 2);
}

TEST(FullWireArc, TheTutorialMeetsItsTargets)
{
    const CaseFolder bead("waam/duplexBead");
    const std::string output = bead.mustRun("./Allrun");
    EXPECT_THAT(output, testing::Not(HasSubstr("Warning")));
    expectPapersTrends(bead);
    EXPECT_EQ(bead.rows("runs/1/simulatedBeads.csv").size(), 87);
    EXPECT_LE(largestError(bead, "psoBp"), 2);
    EXPECT_THAT(bead.read("runs/1/profile.csv"), testing::ContainsRegex("Height\ncosine,"));
    expectWallAsPlanned(bead, "runs/1/wall", 14, 8);

    const double area = bead.rows("postProcessing/crossSection/0/crossSection.dat").back()[7];
    EXPECT_NEAR(area, std::numbers::pi / 4 * 1.44e-6 * 200 / 24, 0.005 * area);
}
