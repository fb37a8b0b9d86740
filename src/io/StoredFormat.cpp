// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/StoredFormat.hpp"

#include "io/Error.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

Json StoredFormat::stamp() const
{
    return {{"format", name}, {"version", version}};
}

Entries StoredFormat::parse(std::string_view text, const Path& file) const
{
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&)
    {
        constexpr int deepest = 32;
        if (depth > deepest)
        {
            fail("{}: is not a {} file", file.string(), name);
        }
        return true;
    };
    Json root;
    try
    {
        root = Json::parse(text, limitDepth);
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
