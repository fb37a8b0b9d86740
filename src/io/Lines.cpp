// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Lines.hpp"

#include "io/Error.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr std::size_t longestLine = 10'000'000;

// Takes a text in pieces.
struct RowCounter
{
    void add(std::string_view text)
    {
        const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
        while (!text.empty())
        {
            const std::string_view piece = text.substr(0, text.find(ending));
            isJudged = isJudged || (length == 0 && piece.starts_with('#'));
            if (!isJudged && std::ranges::any_of(piece, isLetterOrDigit))
            {
                isJudged = true;
                ++rows;
            }
            length += piece.size();
            longest = std::max(longest, length);
            if (piece.size() == text.size())
            {
                return;
            }
            text.remove_prefix(piece.size() + 1);
            length = 0;
            isJudged = false;
        }
    }

    static constexpr auto isLetterOrDigit = [](char letter)
    { return (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'z'); };

    std::size_t rows = 0;
    std::size_t longest = 0;
    std::size_t length = 0; // of the line under way
    bool isJudged = false;
};

void lookOver(const Path& file, std::size_t mostRows)
{
    std::ifstream stream(file, std::ios::binary);
    std::string piece(1 << 16, '\0');
    RowCounter counter;
    while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0)
    {
        counter.add(std::string_view(piece).substr(0, stream.gcount()));
        if (counter.rows > mostRows + 1) // with the header
        {
            rejectRowCount(file, mostRows);
        }
        if (counter.longest > longestLine)
        {
            fail("{}: has a line longer than the limit of {} MB", file.string(),
                 longestLine / 1'000'000);
        }
    }
}

} // namespace

std::size_t countRows(std::string_view text)
{
    RowCounter counter;
    counter.add(text);
    return counter.rows;
}

std::string readLines(const Path& file, std::size_t mostRows, std::uintmax_t limitInMegabytes)
{
    std::error_code leftToReadText;
    const std::uintmax_t size = std::filesystem::file_size(file, leftToReadText);
    if (size > longestLine && size <= limitInMegabytes * 1'000'000)
    {
        lookOver(file, mostRows);
    }
    std::string text = readText(file, limitInMegabytes);
    if (std::string_view(text).substr(0, 100).find('\0') != std::string_view::npos)
    {
        fail("{}: is not text in UTF-8; save it so, and not as UTF-16, .xls or .ods",
             file.string());
    }
    return text;
}

void rejectRowCount(const Path& file, std::size_t mostRows)
{
    fail("{}: has more than the limit of {} rows", file.string(), mostRows);
}

} // namespace meltTrack
