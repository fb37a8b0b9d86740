// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Error.hpp"
#include "io/Files.hpp"

#include <gmock/gmock.h>

namespace meltTrack
{

// A folder that is deleted with this object.
class Scratch
{
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& path() const { return path_; }
    bool has(const Path& file) const { return std::filesystem::exists(path_ / file); }
    std::string read(const Path& file) const { return readText(path_ / file, 1000); }
    Path write(const Path& file, const std::string& text) const;

private:
    Path path_;
};

inline auto failsWith(const std::string& text)
{
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

} // namespace meltTrack
