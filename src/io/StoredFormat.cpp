// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/StoredFormat.hpp"

#include "io/Error.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

constexpr std::size_t deepest = 32;
constexpr int mostKeys = 1000;

// Copying JSON recurses as deep as it is nested, and each new key is compared with all its
// siblings.
bool hasUsualShape(std::string_view text)
{
    std::vector<int> keys{0}; // in each open bracket
    bool isQuoted = false;
    for (std::size_t i = 0; i < text.size() && !keys.empty(); ++i)
    {
        const char letter = text[i];
        if (isQuoted || letter == '"')
        {
            i += letter == '\\' ? 1 : 0;
            isQuoted = isQuoted != (letter == '"');
        }
        else if (letter == '{' || letter == '[')
        {
            keys.push_back(0);
        }
        else if (letter == '}' || letter == ']')
        {
            keys.pop_back();
        }
        if (keys.size() > deepest + 1 || (letter == ':' && !isQuoted && ++keys.back() > mostKeys))
        {
            return false;
        }
    }
    return true;
}

} // namespace

Json StoredFormat::stamp() const
{
    return {{"format", name}, {"version", version}};
}

Entries StoredFormat::parse(std::string_view text, const Path& file) const
{
    if (!hasUsualShape(text))
    {
        fail("{}: is not a {} file: it is past the limit of {} levels, or of {} keys in a section",
             file.string(), name, deepest, mostKeys);
    }
    Json root;
    try
    {
        root = Json::parse(text);
    }
    catch (const Json::exception& fault)
    {
        fail("{}: is truncated or damaged ({:.200})", file.string(), fault.what());
    }
    if (!root.is_object() || root["format"] != name)
    {
        fail("{}: is not a {} file", file.string(), name);
    }
    Entries entries(root, file.string());
    if (entries.number("version", Range::positive) > version)
    {
        entries.reject("version", fmt::format("is {}, and this release reads up to {}; upgrade "
                                              "MeltTrackFoam",
                                              entries.number("version"), version));
    }
    return entries;
}

} // namespace meltTrack
