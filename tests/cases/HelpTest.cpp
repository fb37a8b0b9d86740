// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

#include <regex>

using namespace meltTrack;
using testing::HasSubstr;

namespace
{

std::vector<std::string> executables()
{
    using std::filesystem::directory_iterator;
    std::vector<std::string> names{"pinnDriver"};
    for (const auto& kind : directory_iterator(Path(MELTTRACK_SOURCE) / "applications"))
    {
        for (const auto& application : directory_iterator(kind))
        {
            names.push_back(application.path().filename());
        }
    }
    return names;
}

} // namespace

TEST(Help, OfEachExecutableHasAnExampleWithItsOwnOptions)
{
    const CaseFolder folder;
    ASSERT_THAT(executables(), testing::Contains("meltTrackFoam"));
    for (const std::string& name : executables())
    {
        const std::string help = folder.mustRun(name + " -help");
        std::smatch example;
        ASSERT_TRUE(std::regex_search(help, example, std::regex(R"(Examples?:(.|\n(?!\n))*)")))
            << help;
        const std::string text = example.str();
        EXPECT_THAT(text, HasSubstr(name));
        const std::regex option(R"(\s(-[a-z]\w*))");
        for (std::sregex_iterator used(text.begin(), text.end(), option), end; used != end; ++used)
        {
            EXPECT_THAT(example.prefix().str(), HasSubstr("  " + used->str(1) + " ")) << name;
        }
    }
}
