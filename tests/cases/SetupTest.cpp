// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

// A checkout's set-up scripts, on a PATH that has the basic tools and no package manager.
class Setup : public testing::Test
{
protected:
    Setup()
    {
        checkout.mustRun(
            "mkdir etc tools && cp '" MELTTRACK_SOURCE
            "'/etc/{setup.sh,bashrc,environment.yml,wmakeOptions} etc\n"
            "cp '" MELTTRACK_SOURCE "'/Allwmake .\n"
            "for tool in bash chmod cmp cp curl dirname ln mkdir mv nproc rm uname; do\n"
            "    ln -s \"$(PATH=/usr/bin:/bin:$PATH type -P $tool)\" tools\n"
            "done");
        // Stands in for a package manager: it notes its call and makes an empty environment.
        checkout.write(
            "manager",
            "#!/bin/sh\n"
            "echo \"$0 $*\" >>calls\n"
            "mkdir -p .env/lib .env/etc/conda/activate.d\n"
            "echo 'export WM_PROJECT_DIR=$CONDA_PREFIX' >.env/etc/conda/activate.d/foam.sh\n");
    }

    static std::string setUp(const std::string& variables = "")
    {
        return "env -i PATH=$PWD/tools " + variables +
               " bash -ec '. etc/setup.sh; setUp $PWD; echo foam=$WM_PROJECT_DIR'";
    }

    CaseFolder checkout;
};

} // namespace

TEST_F(Setup, DownloadsMicromambaWhereThereIsNoManagerAndInstallsOnce)
{
    const std::string address = "MELTTRACK_MICROMAMBA_URL=file://$PWD/manager";
    const std::string output = checkout.mustRun(setUp(address));
    EXPECT_THAT(output, HasSubstr("downloading file://"));
    EXPECT_THAT(output, HasSubstr("Making a private environment"));
    EXPECT_THAT(output, HasSubstr("foam=" + std::filesystem::canonical(checkout.path()).string() +
                                  "/.env"));
    checkout.mustRun(setUp(address));
    EXPECT_EQ(std::ranges::count(checkout.read("calls"), '\n'), 1);

    checkout.mustRun("echo '  - more' >>etc/environment.yml && " + setUp(address));
    EXPECT_EQ(std::ranges::count(checkout.read("calls"), '\n'), 2);
}

TEST_F(Setup, UsesTheManagerOnThePath)
{
    checkout.mustRun("install manager tools/conda && " + setUp());
    EXPECT_THAT(checkout.read("calls"), HasSubstr("tools/conda env create"));
    EXPECT_FALSE(checkout.has(".env-micromamba"));
}

TEST_F(Setup, SaysWhenTheDownloadFails)
{
    checkout.expectRefusal(setUp("MELTTRACK_MICROMAMBA_URL=file://$PWD/absent"),
                           "The download failed");
    EXPECT_FALSE(checkout.has(".env"));
}

TEST_F(Setup, InstallsNothingBesideTheUsersOwnOpenFoam)
{
    EXPECT_THAT(checkout.mustRun(setUp("WM_PROJECT_DIR=/their/OpenFOAM")),
                HasSubstr("foam=/their/OpenFOAM"));
    EXPECT_FALSE(checkout.has(".env"));
}

TEST_F(Setup, AllwmakeNeedsARecentOpenFoam)
{
    checkout.expectRefusal("env -i PATH=$PWD/tools ./Allwmake", "no OpenFOAM found");
    checkout.expectRefusal("env -i PATH=$PWD/tools WM_PROJECT_DIR=/old FOAM_API=2312 ./Allwmake",
                           "v2412 or later");
}

TEST_F(Setup, TheBuildListsEveryMissingLibrary)
{
    const Outcome outcome =
        checkout.run("cmake -S '" MELTTRACK_SOURCE "' -B build "
                     "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DCMAKE_DISABLE_FIND_PACKAGE_Torch=ON");
    EXPECT_NE(outcome.exitCode, 0);
    EXPECT_THAT(outcome.output, testing::ContainsRegex("missing:\\s+Highway[^\n]*\\s+LibTorch"));
}
