// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/StoredFormat.hpp"
#include "support/Scratch.hpp"

#include <nlohmann/json.hpp>

using namespace meltTrack;

TEST(AtomicFile, LeavesTheOldFileAloneUntilCommit)
{
    const Scratch folder;
    const Path file = folder.write("result", "old");
    {
        AtomicFile abandoned(file);
        abandoned.write("new");
        EXPECT_EQ(folder.read("result"), "old");
    }
    EXPECT_EQ(folder.read("result"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicFile, RefusesToReplaceAFolder)
{
    const Scratch folder;
    EXPECT_THAT([&] { const AtomicFile file(folder.path()); }, failsWith("not a plain file"));
}

TEST(Files, SetAsideKeepsEveryGeneration)
{
    const Scratch folder;
    setAside(folder.path(), {folder.write("a/b", "first")});
    setAside(folder.path(), {folder.write("a/b", "second")});
    EXPECT_EQ(folder.read("previous/1/a/b"), "first");
    EXPECT_EQ(folder.read("previous/2/a/b"), "second");
    EXPECT_FALSE(folder.has("a/b"));
}

TEST(Files, ReadingStopsAtTheLimit)
{
    const Scratch folder;
    const Path file = folder.write("large", "");
    std::filesystem::resize_file(file, 1'000'001);
    EXPECT_THAT([&] { readText(file, 1); }, failsWith("limit of 1 MB"));
}

TEST(StoredFormat, NamesWhatIsWrongWithAFile)
{
    constexpr StoredFormat format{"model", 2};
    const auto parse = [&](const std::string& text)
    { return [&format, text] { format.parse(text, "f"); }; };
    EXPECT_EQ(format.parse(format.stamp().dump(), "f").number("version"), 2);
    EXPECT_THAT(parse(R"({"format": "model", "vers)"), failsWith("f: is truncated"));
    EXPECT_THAT(parse(R"({"format": "labels", "version": 1})"), failsWith("is not a model file"));
    EXPECT_THAT(parse(R"({"format": "model", "version": 3})"), failsWith("reads up to 2"));
    EXPECT_THAT(parse(std::string(100'000, '[')), failsWith("is not a model file"));
}
