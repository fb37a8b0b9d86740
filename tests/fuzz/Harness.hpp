// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Error.hpp"
#include "io/Files.hpp"

#include <cstdint>

namespace meltTrack
{

// Each fuzzer defines this. It runs in a scratch folder.
void readInput(std::string_view input);

inline Path saved(const Path& file, std::string_view bytes)
{
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

// Takes the next of several files from one input. Form feeds part them.
inline std::string_view takePart(std::string_view& input)
{
    const std::string_view part = input.substr(0, input.find('\f'));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
}

// An Error is written for the user. Any other exception ends the fuzzer as a fault.
inline bool isAccepted(const std::function<void()>& read)
{
    try
    {
        read();
        return true;
    }
    catch (const Error&)
    {
        return false;
    }
}

inline void require(bool holds, const char* promise)
{
    if (!holds)
    {
        throw std::logic_error(promise);
    }
}

} // namespace meltTrack

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    meltTrack::readInput({data, size});
    return 0;
}
