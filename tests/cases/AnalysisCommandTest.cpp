// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/Designs.hpp"
#include "io/Table.hpp"
#include "scans/SimulatedScan.hpp"
#include "support/CaseFolder.hpp"
#include "support/SharedData.hpp"

namespace meltTrack
{

namespace
{

using testing::HasSubstr;
using testing::Not;
using AnalysisOfPublicData = WithSharedData;

// Simulated: the width follows the power and the speed, and not the gas.
std::string trackTable(const std::string& header)
{
    Random random(1);
    std::string text = header + '\n';
    for (const auto& run : latinHypercube(3, 40, 1))
    {
        const double power = 100 + 300 * run[0];
        const double speed = 400 + 1200 * run[1];
        text += fmt::format("{},{},{},{},{}\n", power, speed, 10 + run[2],
                            300 * std::sqrt(power / speed) * (1 + 0.01 * random.normal()),
                            power * power / speed * (1 + 0.01 * random.normal()));
    }
    return text;
}

// The number after the next occurrences of some texts in turn.
double numberAfter(const std::string& page, const std::vector<std::string>& texts)
{
    std::size_t at = 0;
    for (const std::string& text : texts)
    {
        at = page.find(text, at);
        if (at == std::string::npos)
        {
            fail("the report lacks {}", text);
        }
        at += text.size();
    }
    return std::stod(page.substr(at, 20));
}

TEST(SizeAnalyse, ReportsWhichInputsMatterInOneFile)
{
    const CaseFolder folder;
    folder.write("my tracks.csv", trackTable("power,speed,<b>gas,width,depth") + "200,,10,1,1\n");
    const std::string printed =
        folder.mustRun("sizeAnalyse 'my tracks.csv' -inputs '(power speed <b>gas)' -outputs "
                       "'(width depth)' -output out -model powerLaw");
    EXPECT_THAT(printed, HasSubstr("line 42 (speed)"));
    EXPECT_THAT(printed, HasSubstr("> <b>gas."));
    const std::string page = folder.read("out/report.html");
    for (const char* text : {"Interaction plots", "Surface plots", "Parity plots", "Process maps",
                             "It is power / speed", "not testable, since no setting was repeated"})
    {
        EXPECT_THAT(page, HasSubstr(text));
    }
    for (const char* text : {"<b>", "src=", "<link", "<script", "nan"})
    {
        EXPECT_THAT(page, Not(HasSubstr(text)));
    }
    EXPECT_NEAR(numberAfter(page, {">Parity plots", ">Input ablation</h2>", "gas</td><td>"}), 99.2,
                0.4);
    EXPECT_LT(numberAfter(page, {">Input ablation</h2>", "speed</td><td>"}), 90);
    EXPECT_NEAR(numberAfter(page, {">Learning curves</h2>", "<td>32.0</td><td>"}), 0.8, 0.4);
    EXPECT_GT(numberAfter(page, {">Settings from sizes</h2>", "power</td><td>"}), 98);
}

TEST(SizeAnalyse, KeepsEarlierResults)
{
    const CaseFolder folder;
    folder.write("a.csv", trackTable("a,b,c,y,z"));
    const std::string command =
        "sizeAnalyse a.csv -inputs '(a b)' -outputs y -output out -noModels";
    folder.mustRun(command);
    const std::string first = folder.read("out/coefficients.csv");
    folder.mustRun(command);
    EXPECT_FALSE(folder.has("out/previous"));
    folder.mustRun(command + " -surface linear");
    EXPECT_EQ(folder.read("out/previous/1/coefficients.csv"), first);
}

TEST(SizeAnalyse, NamesWhatIsWrong)
{
    const CaseFolder folder;
    folder.write(
        "a.csv",
        "a,b,c,y,t\n0,0,1,1,1\n0,1,1,2,1\n1,0,1,4,x\n1,1,1,9,1\n.5,.5,1,3,1\n.5,.5,1,3,1\n");
    const std::string command = "sizeAnalyse a.csv -output out ";
    folder.expectRefusal(command + "-inputs '(a b)' -outputs y", "b^2 is aliased with a^2");
    folder.expectRefusal(command + "-inputs '(a c)' -outputs y", "the input c is constant");
    folder.expectRefusal(command + "-inputs a -outputs c", "for c: the output is constant");
    folder.expectRefusal(command + "-inputs a -outputs t", "line 4: t must be a number");
    folder.expectRefusal(command + "-inputs a -outputs y -speed v",
                         "-speed v: is not one of the inputs");
    folder.expectRefusal(command + "-inputs a", "-outputs is missing");
    EXPECT_FALSE(folder.has("out"));
    EXPECT_THAT(folder.mustRun(command + "-inputs '(a b)' -outputs y -surface interaction"),
                HasSubstr("not testable, since the replicates are equal"));
}

TEST_F(AnalysisOfPublicData, WritesRsCoefficients)
{
    const CaseFolder folder;
    folder.mustRun(fmt::format("sizeAnalyse '{}' -inputs '(A B C)' -outputs '(y)' -output out",
                               sharedData("statistics/treb.csv").string()));
    EXPECT_THAT(folder.read("out/coefficients.csv"),
                testing::StartsWith("output,term,estimate,stdError,p"));
    const Table table(folder.path() / "out/coefficients.csv", {"term"});
    EXPECT_EQ(table.words("term")[4], "A:B");
    EXPECT_NEAR(table.numbers("estimate")[4], -6.25, 1e-9);
    EXPECT_NEAR(table.numbers("stdError")[4], 1.01242, 5e-6);
    EXPECT_NEAR(table.numbers("p")[4], 0.0016247, 5e-8);
}

TEST(BeadProfile, WritesAnEntryThatTheSolverAccepts)
{
    const SmallTrack folder;
    const SimulatedScan scan{
        .shape = "cosine", .width = 3, .height = 0.5, .plateWidth = 9, .turns = {1, 2, 3}};
    folder.write("my bead.STL", binaryStl(scan.triangles(), "solid"));
    folder.mustRun("beadProfile 'my bead.STL' -output shapes.csv");
    EXPECT_THAT(folder.read("shapes.csv"), testing::StartsWith("shape,width,height,area,mse"));
    const Table shapes(folder.path() / "shapes.csv", {"shape"});
    EXPECT_THAT(shapes.words("shape"), testing::ElementsAre("cosine", "parabola", "arc"));
    EXPECT_NEAR(shapes.numbers("area")[0], 3 / std::numbers::pi, 0.01);
    EXPECT_THAT(folder.read("shapes.csv.svg"), HasSubstr("cosine"));
    EXPECT_NEAR(numberAfter(folder.read("shapes.csv.bead"), {"width "}), 3e-3, 3e-5);

    folder.edit(propertiesFile, R"(bead\s*\{[^}]*\})", "#include \"<case>/shapes.csv.bead\"");
    folder.mustRun("blockMesh && meltTrackFoam");
    folder.expectEnergyToClose();
}

TEST(BeadProfile, AddsSizesToATableOfScansAndNamesThoseThatFail)
{
    const CaseFolder folder;
    folder.write("scans/1.stl", asciiStl(SimulatedScan{.width = 6, .rows = 30}.triangles()));
    folder.write("scans/2.stl", binaryStl(SimulatedScan{}.triangles()).substr(0, 5000));
    folder.write("scans/runs.csv", "current,file\n150,1.stl\n160,2.stl\n");
    folder.expectRefusal("beadProfile scans/runs.csv -scans file -output sizes.csv",
                         "runs.csv, line 3: scans/2.stl: its header counts 24000 triangles");
    const Table sizes(folder.path() / "sizes.csv", {"current", "width"});
    EXPECT_NEAR(sizes.numbersOrBlanks("width")[0], 6, 0.12);
    EXPECT_TRUE(std::isnan(sizes.numbersOrBlanks("width")[1]));
    folder.expectRefusal("beadProfile scans/1.stl -output scans/1.stl", "is an input");
}

} // namespace

} // namespace meltTrack
