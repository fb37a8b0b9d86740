// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Table.hpp"
#include "support/Property.hpp"
#include "support/Scratch.hpp"

#include <cmath>

using namespace meltTrack;

namespace
{

std::string rewritten(const std::string& text)
{
    const Scratch folder;
    const Table table(folder.write("in.csv", text), {"t", "power"});
    table.numbers("t");
    table.writeWith(folder.path() / "out.csv", {{"T", table.numbers("power")}});
    return folder.read("out.csv");
}

auto reading(const std::string& text)
{
    return [text] { rewritten(text); };
}

} // namespace

TEST(Table, ReadsFilesAsPeopleSaveThem)
{
    for (const char* text : {
             "t,power\n0.5,1500\n2,1750.5\n",
             "t,power\r\n0.5,1500\r\n2,1750.5",
             "t,power\r0.5,1500\r2,1750.5\r",
             "\xEF\xBB\xBFt,power\n0.5,1500\n2,1750.5\n",
             "t;power\n0,5;1500\n2;1750,5\n",
             "t\tpower\n0,5\t1500\n2\t1750,5\n",
             "t   power\n  0.5 1500\n2   1750.5 \n",
             "\"t\",\"power\"\n\"0,5\",\"1500\"\n2,\"1750,5\"\n",
             "Trial 3, March\n\nt, power,\n0.5, 1500,\n,,\n# a note\n\n2, 1750.5,\n",
             "t,power\n0.5,1500\n# 1,1600\n2,1750.5\n",
         })
    {
        EXPECT_EQ(rewritten(text), "t,power,T\n0.5,1500,1500\n2,1750.5,1750.5\n") << text;
    }
}

TEST(Table, MatchesAnyCaseAndNeverRepeatsAName)
{
    EXPECT_EQ(rewritten("T,POWER\n1,5\n"), "T,POWER,T_predicted\n1,5,5\n");
    EXPECT_EQ(rewritten("T,t,power\nhot,1,5\n"), "T,t,power,T_predicted\nhot,1,5,5\n");
}

TEST(Table, TextStaysText)
{
    EXPECT_EQ(rewritten("id;t;power\n=1+1;-1;5\n\"a \"\"b\"\", c\";1;5\n#3;1;5\n"),
              "id,t,power,T\n'=1+1,-1,5,5\n\"a \"\"b\"\", c\",1,5,5\n#3,1,5,5\n");
}

TEST(Table, NamesTheLineAndTheCause)
{
    EXPECT_THAT(reading("t,watts\n1,5\n"), failsWith("no column is named power"));
    EXPECT_THAT(reading("t,power\n1,5\n\n1,5 W\n"), failsWith("line 4: power must be a number"));
    EXPECT_THAT(reading("t,power\n1,nan\n"), failsWith("must be a number"));
    EXPECT_THAT(reading("t,power\n1\n"), failsWith("line 2: power must be a number"));
    EXPECT_THAT(reading("t,power\n0,5,1500\n"), failsWith("line 2: the row has 3 cells"));
    EXPECT_THAT(reading("t,power\n1,\"1,500\"\n"), failsWith("may be decimal or group thousands"));
    EXPECT_THAT(reading("t;power\n0,5;1.500\n"), failsWith("may be decimal or group thousands"));
    EXPECT_THAT(reading("t,power,power\n1,5,6\n"), failsWith("2 columns are named power"));
    EXPECT_THAT(reading("t,power\n1,\"5\n"), failsWith("never closed"));
    EXPECT_THAT(reading("t,power\n"), failsWith("no rows"));
}

TEST(Table, NumbersSurviveARoundTrip)
{
    EXPECT_TRUE(rc::check(
        []
        {
            const double value = anyBetween(-10, 10) * std::pow(10, anyBetween(-12, 12));
            const Scratch folder;
            writeTable(folder.path() / "a.csv", {{"a", {value}}});
            const double read = Table(folder.path() / "a.csv", {"a"}).numbers("a").at(0);
            RC_ASSERT(std::abs(read - value) <= 1e-7 * std::abs(value));
        }));
}

TEST(Table, AnyTextIsReadOrRefused)
{
    EXPECT_TRUE(rc::check(
        []
        {
            const std::string letters = "01.,;\"\n\r\t #-e";
            const std::string text =
                "t,power\n" + *rc::gen::container<std::string>(rc::gen::elementOf(letters));
            try
            {
                RC_ASSERT(rewritten(text).starts_with("t,power,T\n"));
            }
            catch (const Error& fault)
            {
                RC_ASSERT(std::string(fault.what()).find("in.csv") != std::string::npos);
            }
        }));
}
