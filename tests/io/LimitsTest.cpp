// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/StoredFormat.hpp"
#include "io/Table.hpp"
#include "support/Repeated.hpp"
#include "support/Scratch.hpp"

#include <nlohmann/json.hpp>

using namespace meltTrack;

TEST(Limits, CountATablesRowsButNotItsTitlesCommentsOrEmptyRows)
{
    const Scratch folder;
    const Path file = folder.write("t.csv", "Title\na,b\n1,2\n# note\n,\n\n3,4\n-,-\n");
    EXPECT_EQ(Table(file, {"a"}, Table::Needs::all, 3).rowCount(), 3);
    for (const int most : {1, 2})
    {
        EXPECT_THAT([&] { Table(file, {"a"}, Table::Needs::all, most); },
                    failsWith(fmt::format("t.csv: has more than the limit of {} rows", most)));
    }
}

TEST(Limits, RefuseALargeTextFromItsStart)
{
    const Scratch folder;
    const auto reading = [&](const std::string& start, std::uintmax_t size)
    {
        const Path file = folder.write("t.csv", start);
        std::filesystem::resize_file(file, size);
        return [=] { readLines(file, 1000); };
    };
    EXPECT_THAT(reading(repeated("1,2\n", 2000), 900'000'000), failsWith("limit of 1000 rows"));
    EXPECT_THAT(reading(repeated("1,2\r", 2000), 900'000'000), failsWith("limit of 1000 rows"));
    EXPECT_THAT(reading("1,2\n", 900'000'000), failsWith("line longer than the limit of 10 MB"));
    EXPECT_THAT(reading("1,2\n", 1'000'000'001), failsWith("limit of 1000 MB"));
    EXPECT_THAT(reading("\xff\xfex", 4), failsWith("is not text in UTF-8"));
}

TEST(Limits, RefuseAWideTableBeforeItsShortRowsArePadded)
{
    const Scratch folder;
    EXPECT_THAT([&] { Table(folder.write("t.csv", repeated("a,", 16'385) + "\n1\n"), {"a"}); },
                failsWith("1 rows of 16385 columns are past the limit"));
    const std::string text = repeated("a,", 10'000) + repeated("\n1", 20'001);
    EXPECT_THAT([&] { Table(folder.write("t.csv", text), {"a"}); },
                failsWith("20001 rows of 10000 columns are past the limit"));
}

TEST(Limits, CountAStoredFilesLevelsAndKeysOutsideItsStrings)
{
    constexpr StoredFormat format{"model", 1};
    Json root = format.stamp();
    root["note"] = repeated("[\":", 2000) + '\\';
    for (int key = 3; key < 1000; ++key)
    {
        root[std::to_string(key)] = {{"a", 1}};
    }
    EXPECT_EQ(format.parse(root.dump(), "m").keys().size(), 1000);
    root["last"] = 1;
    EXPECT_THAT([&] { format.parse(root.dump(), "m"); }, failsWith("1000 keys in a section"));
    EXPECT_THAT([&] { format.parse(repeated("[", 33), "m"); }, failsWith("limit of 32 levels"));
}

TEST(Entries, NameAValueThatIsNotInUtf8)
{
    EXPECT_THAT([] { Entries({{"radius", "40\xb5m"}}, "case").number("radius"); },
                failsWith("case: radius must be a number, but is \"40"));
}
