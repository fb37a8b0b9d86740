// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

using namespace meltTrack;
using testing::HasSubstr;
using testing::Not;

namespace
{

// Leaves OpenFOAM in the shell, and nothing that points at the checkout's build.
constexpr const char* forgetTheCheckout = R"(
    PATH=${PATH//$MELTTRACK_BUILD\/bin:/} LD_LIBRARY_PATH=${LD_LIBRARY_PATH//$MELTTRACK_BUILD\/lib/}
    unset MELTTRACK_DIR MELTTRACK_BUILD WM_PROJECT_SITE
    set -e
)";

} // namespace

TEST(Install, HoldsEveryProgramAndRunsAfterAMove)
{
    const SmallTrack track;
    track.mustRun("blockMesh && meltTrackFoam");
    const std::vector<double> expected = track.lastPool();
    track.mustRun(MELTTRACK_SOURCE "/etc/install/copyBuild $PWD/first && mv first moved");
    EXPECT_EQ(track.mustRun("ls moved/bin"), track.mustRun("ls $MELTTRACK_BUILD/bin"));
    const auto run = [&](const std::string& command)
    { return track.mustRun(forgetTheCheckout + command); };

    const std::string libraries = run("ldd moved/lib/*.so $(find moved/bin -type f)");
    EXPECT_THAT(libraries, HasSubstr("moved/bin/../lib/libmeltThermal.so"));
    EXPECT_THAT(libraries, Not(HasSubstr(MELTTRACK_SOURCE "/build")));
    EXPECT_THAT(libraries, Not(HasSubstr("not found")));

    // Without etc/bashrc. Only the install has this alloy and this function object.
    run("cd moved/share/meltTrackFoam/etc && mv materials/{Ti6Al4V,installed} && "
        "mv caseDicts/postProcessing/{meltPool,installed}");
    track.edit(propertiesFile, "Ti6Al4V", "installed");
    track.edit(controlDict, "#includeFunc meltPool", "#includeFunc installed");
    run("moved/bin/meltTrackFoam");
    EXPECT_EQ(track.rows("postProcessing/installed/0/meltPool.dat").back(), expected);

    EXPECT_THAT(run(". moved/share/meltTrackFoam/etc/bashrc && type -P meltTrackFoam && "
                    "meltRender -help && ls $MELTTRACK_DIR/tutorials/ded/singleTrack/0/T"),
                HasSubstr("moved/bin/meltTrackFoam"));
}

TEST(Install, RefusesAPrefixThatCannotWorkBeforeItBuilds)
{
    const CaseFolder folder;
    folder.expectRefusal(MELTTRACK_SOURCE "/Allwmake '-prefix=a b'", "without blanks");
    folder.expectRefusal("touch file && " MELTTRACK_SOURCE "/Allwmake -prefix=file",
                         "Cannot install in");
}

TEST(Install, TheRecipeAndTheCudaListHaveTheEnvironmentsVersions)
{
    const CaseFolder folder;
    const std::string lacking = folder.mustRun("cd " MELTTRACK_SOURCE R"(/etc
        sed -n 's/^  - \([^ ]*=[^ ]*\).*/\1/p' environment.yml | while IFS== read -r name version _; do
            grep -qF -- "- $name $version" conda/recipe.yaml || echo "recipe: $name"
            grep -qF -- "- $name=$version" environment-cuda.yml || echo "cuda: $name"
        done)");
    EXPECT_EQ(lacking,
              "cuda: libtorch\ncuda: libopenblas\ncuda: gxx_linux-64\ncuda: gxx\nrecipe: gtest\n");
}

TEST(CasePath, ASpaceChangesNothing)
{
    const SmallTrack track;
    track.write(pinnDict, track.read(pinnDict) + "labels (); training { steps 20; }");
    track.mustRun("mkdir 'my case' mycase && cp -r 0 constant system 'my case' && "
                  "blockMesh && meltTrackFoam && (cd 'my case' && blockMesh) && "
                  "WM_PROJECT_SITE= meltTrackFoam -case 'my case'");
    EXPECT_EQ(track.rows("my case/postProcessing/meltPool/0/meltPool.dat").back(),
              track.lastPool());
    track.mustRun("cd 'my case' && pinnTrain && pinnPredict -latestTime");
    EXPECT_TRUE(track.has("my case/0.6/Tpinn"));
}

TEST(CasePath, ATutorialRefusesWhatOpenFoamCannotOpen)
{
    const SmallTrack track;
    track.mustRun(R"(mkdir "Ann's" 'a b' && cp Allrun "Ann's" && cp Allrun 'a b')");
    track.expectRefusal(R"("Ann's/Allrun")", "choose a path without quotes");
    track.expectRefusal("WM_PROJECT_SITE=$PWD 'a b/Allrun'", "choose a path without blanks");
}
