// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/EntryNames.hpp"

#include "io/Entries.hpp"
#include "thermal/Process.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include <ranges>

namespace meltTrack
{

namespace
{

void listNumbers(const Json& node, const std::string& path, std::set<std::string>& found)
{
    if (node.is_number())
    {
        found.insert(path);
    }
    for (auto item = node.begin(); node.is_object() && item != node.end(); ++item)
    {
        listNumbers(*item, path.empty() ? item.key() : path + "/" + item.key(), found);
    }
}

} // namespace

Json::json_pointer pointerTo(const std::string& entry)
{
    return Json::json_pointer("/" + boost::replace_all_copy(entry, "~", "~0"));
}

std::set<std::string> numberEntries(const Json& properties)
{
    std::set<std::string> known{preheatEntry};
    listNumbers(properties, "", known);
    Process process = Process::read({properties, "the case"});
    std::ranges::copy(process.variableEntries() | std::views::keys,
                      std::inserter(known, known.end()));
    return known;
}

} // namespace meltTrack
