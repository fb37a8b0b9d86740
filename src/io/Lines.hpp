// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

namespace meltTrack
{

constexpr std::size_t mostTableRows = 50'000'000;
constexpr std::uintmax_t largestTextInMegabytes = 1000;

// The lines that hold a letter or a digit, and do not start with #.
std::size_t countRows(std::string_view text);

// The text of a table or a path. A large file is looked over first, so that one with too many rows
// is refused before it fills the memory.
std::string readLines(const Path& file, std::size_t mostRows,
                      std::uintmax_t limitInMegabytes = largestTextInMegabytes);

[[noreturn]] void rejectRowCount(const Path& file, std::size_t mostRows);

} // namespace meltTrack
