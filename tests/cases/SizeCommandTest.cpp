// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "sizeModels/MadeUpTracks.hpp"
#include "support/CaseFolder.hpp"

using namespace meltTrack;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

namespace
{

const std::string fit = R"(sizeFit 'my tracks.csv' -inputs '("P [W]" v)' -outputs '(w d)' )";
const std::string window =
    "sizeInvert m.json -layer 40um -hatch 100um -columns map -output window.csv ";

class SizeCommands : public testing::Test, protected CaseFolder
{
protected:
    SizeCommands()
    {
        const Dataset data = madeUpTracks(30, 0.01);
        std::string text = "P [W];v;w;d;balls\n";
        for (std::size_t row = 0; row < data.rowCount(); ++row)
        {
            text +=
                fmt::format("{};{};{};{};{:d}\n", data.inputs[row][0], data.inputs[row][1],
                            data.outputs[row][0], data.outputs[row][1], data.inputs[row][1] > 1200);
        }
        write("my tracks.csv", text);
        write(
            "map",
            R"(columns { "P [W]" { entry "sources/laser/power"; } v { entry "sources/laser/speed"; scale 1e-3; }
                                  w { result width; scale 1e-6; } d { result depth; scale 1e-6; } })");
    }

    std::vector<double> column(const std::string& file, const std::string& name) const
    {
        return Table(path() / file, {name}).numbersOrBlanks(name);
    }
};

} // namespace

TEST_F(SizeCommands, FitPredictAndInvert)
{
    EXPECT_THAT(mustRun(fit + "-save m.json -plot fit.svg"),
                ContainsRegex("interpolation +[0-9]+ +[0-9.]+ +9[0-9]\\."));
    EXPECT_THAT(read("fit.svg"), HasSubstr("predicted, unseen"));

    write("in.csv", "v,P [W]\n800,250\n800,600\n,250\n");
    EXPECT_THAT(mustRun("sizePredict m.json in.csv -output out.csv"),
                HasSubstr("line 3: is the first of 1 rows that lie outside"));
    EXPECT_NEAR(column("out.csv", "w_predicted")[0], trueWidth(250, 800), 2);
    EXPECT_LT(column("out.csv", "d_lower")[0], trueDepth(250, 800));
    EXPECT_GT(column("out.csv", "d_upper")[0], trueDepth(250, 800));
    EXPECT_THAT(column("out.csv", "outside"), ElementsAre(0, 1, testing::IsNan()));

    write("want.csv",
          fmt::format("w,d,v\n{},{},800\n900,900,800\n", trueWidth(250, 800), trueDepth(250, 800)));
    EXPECT_THAT(mustRun("sizeInvert m.json want.csv -output found.csv"),
                HasSubstr("line 3: no setting"));
    EXPECT_NEAR(column("found.csv", "P [W]")[0], 250, 4);
    EXPECT_THAT(column("found.csv", "met"), ElementsAre(1, 0));
    mustRun("sizeInvert m.json want.csv -scheme 2 -output found.csv");
    EXPECT_NEAR(column("found.csv", "P [W]")[0], 250, 5);
    mustRun("sizeInvert m.json -target '(w 200)' -all -output all.csv");
    EXPECT_GT(column("all.csv", "v").size(), 50);
    mustRun("sizeInvert m.json -maximise '(w d)' -bounds '(v 600 900)' -output best.csv");
    EXPECT_NEAR(column("best.csv", "v")[0], 600, 1);
}

TEST_F(SizeCommands, ThePapersSearchesAndThePowerLawArePrinted)
{
    EXPECT_THAT(mustRun(fit + "-model mlp -search -epochs 100 -folds 0 -split"),
                testing::AllOf(ContainsRegex("\\(32 32 32\\)( +[0-9.]+){3}"),
                               HasSubstr("Test rows of the even split")));
    EXPECT_THAT(mustRun(fit + "-model psoBp -search -epochs 50 -folds 0 -plot curves.svg"),
                ContainsRegex("\\(12\\)( +[0-9.]+){3}"));
    EXPECT_THAT(read("curves.svg"), HasSubstr("generation"));
    EXPECT_THAT(
        mustRun(fit + "-model powerLaw"),
        ContainsRegex("w: [12][0-9.]+ \\* P \\[W\\]\\^0\\.(49|50)[0-9]* \\* v\\^-0\\.(39|40)"));
}

TEST_F(SizeCommands, TheWindowStopsWhereTracksBall)
{
    EXPECT_THAT(mustRun(fit + "-model gp -balling balls -save m.json"),
                HasSubstr("logistic fit: 10 of 30 rows"));
    EXPECT_THAT(mustRun(window + "-plot window.svg"),
                ContainsRegex("Recommended: P \\[W\\] [0-9.]+, v (9[0-9][0-9]|1[01][0-9][0-9])"));
    write("in.csv", "v,P [W]\n600,250\n1400,250\n");
    mustRun("sizePredict m.json in.csv -output out.csv");
    EXPECT_THAT(column("out.csv", "pBalling"), ElementsAre(testing::Lt(0.1), testing::Gt(0.7)));
    EXPECT_THAT(read("window.svg"), HasSubstr("Chance of balling"));
    EXPECT_THAT(mustRun("sizeInvert m.json -layer 1mm -hatch 1mm -columns map -output w.csv"),
                HasSubstr("no setting is safe"));
    EXPECT_THAT(column("w.csv", "recommended"), testing::Each(0));
}

TEST_F(SizeCommands, ASweepsTableIsCalledSimulated)
{
    write("sweep.csv",
          "a,b,simulation\n1,2,ok\n2,4.1,ok\n3,6,ok\n4,8.2,coarse\n5,,failed\n6,12,ok\n");
    EXPECT_THAT(mustRun("sizeFit sweep.csv -inputs a -outputs b -save m.json"),
                testing::AllOf(HasSubstr("(simulated data)"), HasSubstr("line 6")));
    EXPECT_THAT(mustRun("sizePredict m.json sweep.csv -output out.csv"),
                HasSubstr("Simulated, not measured: b"));
}

TEST_F(SizeCommands, BadInputIsNamed)
{
    expectRefusal(fit + "-model forest", "-model forest: is unknown");
    expectRefusal(fit + "-hidden '(8)'", "-hidden is for -model mlp");
    expectRefusal(fit + "-save 'my tracks.csv'", "is an input");
    expectRefusal(fit + "-balling v", "line 2: v must be 0 or 1");
    expectRefusal(fit + "-model bp -rate 9", "diverged");
    expectRefusal("sizeFit 'my tracks.csv' -inputs '(v)' -outputs '(height)'", "height");
    write("text.csv", "a,b\n1,2\n2,wide\n3,4\n");
    expectRefusal("sizeFit text.csv -inputs '(a)' -outputs '(b)'", "text.csv, line 3");
    write("split.csv", "a,b,f\n1,2,0\n2,3,1\n3,4,0\n1,2.2,1\n");
    expectRefusal("sizeFit split.csv -inputs a -outputs b -foldColumn f",
                  "line 5: f parts this row");
    write("metres.csv", "P [W],v,w\n100,0.4,150\n200,0.8,180\n300,1.6,190\n400,1.2,230\n");
    expectRefusal(fit + "-simulated metres.csv", "v seems to be in different units");

    mustRun(fit + "-model powerLaw -save m.json && head -c 300 m.json > cut.json");
    expectRefusal("sizePredict cut.json metres.csv -output out.csv",
                  "cut.json: is truncated or damaged");
    expectRefusal("sizeInvert m.json metres.csv -output out.csv", "every input is fixed");
    expectRefusal("sizeInvert m.json -maximise '(area)' -output out.csv", "area is unknown");
    expectRefusal("sizeInvert m.json -layer 40 -hatch 90um -columns map -output out.csv",
                  "add a unit");
    edit("map", "result depth", "result length");
    expectRefusal(window, "is the depth");
    EXPECT_FALSE(has("out.csv"));
}
