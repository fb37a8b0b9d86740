// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Scratch.hpp"

#include <cstdlib>

namespace meltTrack
{

Scratch::Scratch()
{
    std::string name = std::filesystem::temp_directory_path() / "meltTrackTest.XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
    {
        fail("cannot make {}", name);
    }
    path_ = name;
}

Scratch::~Scratch()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path Scratch::write(const Path& file, const std::string& text) const
{
    AtomicFile output(path_ / file);
    output.write(text);
    output.commit();
    return path_ / file;
}

} // namespace meltTrack
