// SPDX-License-Identifier: GPL-3.0-or-later
// Holds the manual's tables of keys against the code that reads dictionaries. A new key needs a row
// in a table whose first column is headed Key.
#include "io/Files.hpp"

#include <boost/algorithm/string.hpp>
#include <gmock/gmock.h>

#include <regex>
#include <set>

using namespace meltTrack;

namespace
{

using Words = std::vector<std::string>;

// The patterns of the sources that read some dictionaries, and of the pages that list their keys.
struct Subject
{
    const char* name;
    const char* sources;
    const char* pages;
};

constexpr Subject properties{"meltTrackProperties", "thermal/(?!Labels|CaseRecord)|meltFlow/",
                             "^(?!functionObjects|prediction|network|sweeps|calibration|tables)"};
constexpr std::array subjects{
    properties, Subject{"functionObjects", "functionObjects/", "functionObjects|prediction"},
    Subject{"pinnDict", "pinnFoam/(training/|core/Options|ProcessWindow)", "network"},
    Subject{"sweepDictAndCalibrateDict", "study/|wall/|io/Columns", "sweeps|calibration|tables"}};

std::string textOf(const std::string& folder, const char* pattern)
{
    const Path root = Path(MELTTRACK_SOURCE) / folder;
    std::string text;
    for (const auto& file : std::filesystem::recursive_directory_iterator(root))
    {
        const std::string name = file.path().lexically_relative(root);
        if (std::regex_search(name, std::regex(R"(\.(md|[ch]pp|[CH])$)")) &&
            !boost::contains(name, "lnInclude") && std::regex_search(name, std::regex(pattern)))
        {
            text += readText(file, 1);
        }
    }
    return text;
}

// The groups of each match.
std::vector<Words> matches(const std::string& text, const std::string& pattern)
{
    const std::regex expression(pattern);
    std::vector<Words> found;
    for (std::sregex_iterator at(text.begin(), text.end(), expression), end; at != end; ++at)
    {
        found.emplace_back(at->begin() + 1, at->end());
    }
    return found;
}

struct Row
{
    std::string text;
    std::string usual; // the default
};

// A cell may list several keys, each perhaps after its sections, and then as many defaults.
std::multimap<std::string, Row> documentedKeys(const Subject& subject)
{
    std::multimap<std::string, Row> rows;
    Words lines;
    Words header;
    for (const std::string& line :
         boost::split(lines, textOf("docs", subject.pages), boost::is_any_of("\n")))
    {
        Words cells;
        boost::split(cells, line, boost::is_any_of("|"));
        header = line.starts_with("| Key |") ? cells : line.starts_with('|') ? header : Words();
        if (header.empty())
        {
            continue;
        }
        const std::string& usual =
            cells.at(std::ranges::find(header, " Default ") - header.begin());
        const std::vector<Words> names = matches(cells[1], "`([^`]*)`");
        Words usuals;
        boost::split(usuals, usual, boost::is_any_of(","));
        for (std::size_t i = 0; i < names.size(); ++i)
        {
            for (const Words& key : matches(names[i][0], R"((?:^|/)(\w+))"))
            {
                rows.insert({key[0], {line, usuals.size() == names.size() ? usuals[i] : usual}});
            }
        }
    }
    return rows;
}

// Those that the code allows, or reads from anything but a table or a command line.
std::set<std::string> keysIn(const std::string& code)
{
    std::set<std::string> keys;
    for (const Words& list :
         matches(code,
                 R"((?:allow\w+\(|ownEntries\(|keysWith\(|[kK]eys\.insert\()[^;{]*\{("[^;}]*)\})"))
    {
        for (const Words& key : matches(list[0], R"re("(\w+)")re"))
        {
            keys.insert(key[0]);
        }
    }
    const std::string reader = R"((?:\.(?:has|section|numbers?|words?|\w+Or|choice|curve)\())";
    for (const Words& call : matches(code, R"(\b(\w*\)?))" + reader + R"re(\s*"(\w+)")re"))
    {
        if (!std::regex_search(call[0], std::regex("table|line|stored", std::regex::icase)))
        {
            keys.insert(call[1]);
        }
    }
    for (const Words& call : matches(code, R"re(\((?:source|entries|path), "(\w+)")re"))
    {
        keys.insert(call[0]);
    }
    // Of the records that the product writes for itself.
    for (const char* key : {"cases", "initialTemperature", "properties"})
    {
        keys.erase(key);
    }
    return keys;
}

// Each key whose default the code spells out, in the call or in a member of the key's name.
std::vector<Words> defaultsIn(const std::string& code)
{
    const std::string literal = R"((-?\d[\d.e-]*|true|false))";
    std::vector<Words> found =
        matches(code, R"re((?:number|integer|flag)Or\(\s*"(\w+)", )re" + literal + "[,)]");
    for (const Words& call : matches(code, R"re(Or\(\s*"(\w+)", (?:\w+\.)?\1[,)])re"))
    {
        std::ranges::copy(matches(code, "(?:int|double) (" + call[0] + ") = " + literal + ";"),
                          std::back_inserter(found));
    }
    std::ranges::copy(matches(code, R"re(\.choice\(\s*"(\w+)", \{"(\w+)")re"),
                      std::back_inserter(found));
    return found;
}

bool states(const std::string& cell, const std::string& value)
{
    if (value == "true" || value == "false")
    {
        return std::regex_search(cell, std::regex(value == "true" ? "`on`|`yes`" : "`off`|`no`"));
    }
    if (std::isalpha(value.front()) != 0)
    {
        return boost::contains(cell, '`' + value + '`');
    }
    const std::vector<Words> numbers = matches(cell, R"(^ *(-?\d[\d.e-]*))");
    return !numbers.empty() && std::stod(numbers[0][0]) == std::stod(value);
}

class Keys : public testing::TestWithParam<Subject>
{
protected:
    // Whether any row of the key passes, since sections may share a key's name.
    template <class Check>
    bool anyRow(const std::string& key, const Check& passes) const
    {
        const auto [first, last] = rows.equal_range(key);
        return std::any_of(first, last, [&](const auto& row) { return passes(row.second); });
    }

    const std::string code = textOf("src", GetParam().sources);
    const std::multimap<std::string, Row> rows = documentedKeys(GetParam());
};

} // namespace

TEST_P(Keys, OfTheCodeAndOfTheManualAreTheSame)
{
    const std::set<std::string> known = keysIn(code);
    ASSERT_GT(known.size(), 10);

    // All code may look into the case's properties.
    const auto shared = documentedKeys(properties);
    for (const std::string& key : known)
    {
        EXPECT_TRUE(rows.contains(key) || shared.contains(key)) << key << " has no row";
    }
    for (const auto& [key, row] : rows)
    {
        EXPECT_TRUE(known.contains(key)) << "no code reads " << key << " of " << row.text;
    }
}

TEST_P(Keys, HaveTheDefaultsAndUnitsOfTheCode)
{
    const std::vector<Words> defaults = defaultsIn(code);
    ASSERT_FALSE(defaults.empty());
    for (const Words& usual : defaults)
    {
        const auto agrees = [&](const Row& row) { return states(row.usual, usual[1]); };

        // The code's figure may only stand in for a key that is absent.
        const auto hasNone = [&](const Row& row)
        {
            return boost::contains(row.usual, "required") ||
                   (usual[1] == "0" && !std::regex_search(row.usual, std::regex(R"(\d)")));
        };
        EXPECT_TRUE(!rows.contains(usual[0]) || anyRow(usual[0], agrees) ||
                    anyRow(usual[0], hasNone))
            << usual[0] << " is " << usual[1] << " by default";
    }
    for (const Words& key : matches(code, R"re(\("(\w+)", [^;"]*Range::kelvin)re"))
    {
        EXPECT_TRUE(anyRow(key[0], [](const Row& row)
                           { return std::regex_search(row.text, std::regex(R"([ (]K[ ),;])")); }))
            << key[0] << " is in K";
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, Keys, testing::ValuesIn(subjects),
                         [](const auto& subject) { return subject.param.name; });
