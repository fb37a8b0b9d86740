// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

using Path = std::filesystem::path;

// UTF-8 text without its byte order mark. Fails at once on a file above the limit.
std::string readText(const Path& file, std::uintmax_t limitInMegabytes);

// Writes beside the target and renames on commit, so that readers never see half a file.
class AtomicFile
{
public:
    explicit AtomicFile(Path target);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view text);
    void commit();

private:
    Path target_;
    Path draft_;
    std::ofstream stream_;
};

// Moves results of a case into a new folder <case>/previous/<n>, which it returns.
Path setAside(const Path& caseFolder, const std::vector<Path>& results);

} // namespace meltTrack
