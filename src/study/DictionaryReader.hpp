// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "io/Files.hpp"

#include <functional>
#include <optional>

namespace meltTrack
{

// What only OpenFOAM can do. Neither function may be called from two threads at once.
struct DictionaryReader
{
    // An entry of a file's text, with variables expanded; "{}" if it is a dictionary.
    std::function<std::optional<std::string>(const Path& file, const std::string& text,
                                             const std::string& keyPath)>
        lookUp;

    // A text of meltTrackProperties, completed from the library.
    std::function<Entries(const Path& caseFolder, const std::string& text)> properties;
};

} // namespace meltTrack
