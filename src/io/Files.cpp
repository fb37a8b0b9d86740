// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Files.hpp"

#include "io/Error.hpp"
#include "io/Workbook.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>

namespace meltTrack
{

namespace fs = std::filesystem;

std::string readText(const Path& file, std::uintmax_t limitInMegabytes)
{
    std::error_code fault;
    const std::uintmax_t size = fs::file_size(file, fault);
    if (fault)
    {
        fail("{}: cannot be read: {}", file.string(), fault.message());
    }
    if (size > limitInMegabytes * 1'000'000)
    {
        fail("{}: is larger than the limit of {} MB", file.string(), limitInMegabytes);
    }
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)))
    {
        fail("{}: cannot be read: {}", file.string(), std::strerror(errno));
    }
    text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    return text;
}

AtomicFile::AtomicFile(Path target) : target_(std::move(target))
{
    // Renaming onto a device or a link would replace it instead of writing to it.
    if (fs::exists(target_) && !fs::is_regular_file(target_))
    {
        fail("{}: cannot be written: it is not a plain file", target_.string());
    }
    target_ = fs::weakly_canonical(fs::absolute(target_));
    draft_ = fmt::format("{}.{}.part", target_.string(), getpid());
    fs::create_directories(target_.parent_path());
    stream_.open(draft_, std::ios::binary);
    write("");
}

AtomicFile::~AtomicFile()
{
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void AtomicFile::write(std::string_view text)
{
    if (!(stream_ << text))
    {
        fail("{}: cannot be written: {}", target_.string(), std::strerror(errno));
    }
}

void AtomicFile::commit()
{
    stream_.close();
    if (stream_.fail())
    {
        fail("{}: cannot be written: {}", target_.string(), std::strerror(errno));
    }
    fs::rename(draft_, target_);
}

void writeText(const Path& file, std::string_view text)
{
    AtomicFile output(file);
    output.write(text);
    output.commit();
}

void checkOutput(const Path& output, const std::vector<Path>& inputs)
{
    std::error_code missing;
    if (std::ranges::any_of(inputs, [&](const Path& input)
                            { return fs::equivalent(output, input, missing); }))
    {
        fail("{}: is an input, and the result would replace it", output.string());
    }
    if (isWorkbook(output))
    {
        fail("{}: results are text, such as CSV; choose a name without .xlsx", output.string());
    }
}

Path setAside(const Path& caseFolder, const std::vector<Path>& results)
{
    Path folder;
    int number = 0;
    while (folder.empty() || !fs::create_directories(folder))
    {
        folder = caseFolder / "previous" / std::to_string(++number);
    }
    for (const Path& result : results)
    {
        const Path target = folder / result.lexically_relative(caseFolder);
        fs::create_directories(target.parent_path());
        fs::rename(result, target);
    }
    return folder;
}

void writeKeepingEarlier(const Path& caseFolder, const std::vector<Output>& outputs)
{
    constexpr std::uintmax_t largestInMegabytes = 2000;
    const auto draftOf = [](const Path& file)
    { return fmt::format("{}.{}.new", file.string(), getpid()); };
    std::vector<Path> earlier;
    for (const auto& [file, write] : outputs)
    {
        write(draftOf(file));
        if (fs::exists(file) &&
            readText(file, largestInMegabytes) != readText(draftOf(file), largestInMegabytes))
        {
            earlier.push_back(file);
        }
    }
    if (!earlier.empty())
    {
        std::cout << "Moved earlier results to " << setAside(caseFolder, earlier).string() << '\n';
    }
    for (const Output& output : outputs)
    {
        fs::rename(draftOf(output.first), output.first);
    }
}

} // namespace meltTrack
