// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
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

void writeText(const Path& file, std::string_view text);

// Fails if writing a result would replace one of the inputs, or a workbook with text.
void checkOutput(const Path& output, const std::vector<Path>& inputs);

// Moves results of a case into a new folder <case>/previous/<n>, which it returns.
Path setAside(const Path& caseFolder, const std::vector<Path>& results);

// A file, and what writes it to any path.
using Output = std::pair<Path, std::function<void(const Path&)>>;

// Writes files of a case. Those that they would change are set aside first.
void writeKeepingEarlier(const Path& caseFolder, const std::vector<Output>& outputs);

} // namespace meltTrack
