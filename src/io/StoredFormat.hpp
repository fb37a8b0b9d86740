// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "io/Files.hpp"

namespace meltTrack
{

// The kind and version that every stored file starts with.
struct StoredFormat
{
    // An object with the keys `format` and `version`.
    Json stamp() const;

    // Fails on broken JSON, on another kind of file, and on a version from a later release.
    Entries parse(std::string_view text, const Path& file) const;

    std::string_view name;
    int version;
};

} // namespace meltTrack
