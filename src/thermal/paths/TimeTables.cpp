// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <boost/tokenizer.hpp>

#include <algorithm>

namespace meltTrack
{

namespace
{

// Rows need no lines of their own, so this is what bounds their number.
constexpr std::uintmax_t largestFileInMegabytes = 100;

// A position, or a power in its first component.
struct Row
{
    double time;
    Vec3 value;
    std::size_t line;
};

// Reads OpenFOAM's ((t value) ...), where a value is one number or (x y z).
class TableReader
{
public:
    TableReader(std::string file, std::size_t components)
        : file_(std::move(file)), components_(components)
    {
    }

    std::vector<Row> read()
    {
        const auto readLine = [&](std::string_view line, std::size_t number)
        {
            using Separator = boost::char_separator<char>;
            line_ = number;
            const std::string code = withoutComments(line);
            for (const std::string& token :
                 boost::tokenizer<Separator>(code, Separator(" \t;", "()")))
            {
                take(token);
            }
            return true;
        };
        forEachLine(file_, readLine, largestFileInMegabytes);
        if (depth_ != 0 || rows_.empty())
        {
            fail("{}: the table is {}", file_,
                 depth_ != 0 ? "truncated: a bracket stays open" : "empty");
        }
        return rows_;
    }

private:
    std::string withoutComments(std::string_view line)
    {
        std::string code;
        while (!line.empty() && (isInComment_ || !line.starts_with("//")))
        {
            const bool switches = line.starts_with(isInComment_ ? "*/" : "/*");
            code += isInComment_ || switches ? ' ' : line[0];
            isInComment_ = isInComment_ != switches;
            line.remove_prefix(switches ? 2 : 1);
        }
        return code;
    }

    void take(const std::string& token)
    {
        if (token == "(")
        {
            ++depth_;
        }
        else if (token == ")")
        {
            if (depth_ == 0)
            {
                fail("{}, line {}: this bracket closes none", file_, line_);
            }
            if (--depth_ == 1)
            {
                endRow();
            }
        }
        else if (depth_ > 0) // what comes before is a header or the row count
        {
            const std::optional<double> value = parseNumber(token);
            if (!value || depth_ == 1)
            {
                fail("{}, line {}: \"{:.40}\" is not a number within a row's brackets", file_,
                     line_, token);
            }
            numbers_.push_back(*value);
        }
    }

    void endRow()
    {
        if (numbers_.size() != components_ + 1)
        {
            fail("{}, line {}: a row must be {}", file_, line_,
                 components_ == 1 ? "(t power)" : "(t (x y z))");
        }
        if (!rows_.empty() && numbers_[0] <= rows_.back().time)
        {
            fail("{}, line {}: times must rise", file_, line_);
        }
        numbers_.resize(4);
        rows_.push_back({numbers_[0], {numbers_[1], numbers_[2], numbers_[3]}, line_});
        numbers_.clear();
    }

    std::string file_;
    std::size_t components_;
    std::size_t line_ = 0;
    int depth_ = 0;
    bool isInComment_ = false;
    std::vector<double> numbers_;
    std::vector<Row> rows_;
};

// Linear between rows and constant beyond, with the line of the row that it heads for.
Row interpolate(const std::vector<Row>& rows, double time)
{
    const auto next = std::ranges::lower_bound(rows, time, {}, &Row::time);
    if (next == rows.begin() || next == rows.end())
    {
        return next == rows.begin() ? rows.front() : rows.back();
    }
    const Row& last = *std::prev(next);
    return {time, between(last.value, next->value, (time - last.time) / (next->time - last.time)),
            next->line};
}

} // namespace

Scan readTimeTables(const Entries& source)
{
    const Entries path = source.section("path");
    allowPathKeys(path, {"file", "powerFile", "format"});
    const std::vector<Row> positions = TableReader(path.word("file"), 3).read();
    const std::vector<Row> powers = TableReader(path.word("powerFile"), 1).read();
    if (const auto negative =
            std::ranges::find_if(powers, [](const Row& row) { return row.value[0] < 0; });
        negative != powers.end())
    {
        fail("{}, line {}: the power must not be negative", path.word("powerFile"), negative->line);
    }

    // The last values hold for good.
    constexpr double forGood = 1e9;
    std::vector<double> times{forGood};
    for (const std::vector<Row>* rows : {&positions, &powers})
    {
        std::ranges::transform(*rows, std::back_inserter(times),
                               [](const Row& row) { return std::max(row.time, 0.0); });
    }
    std::ranges::sort(times);

    Scan scan;
    scan.readFrom(path.word("file"));
    scan.jumpTo(interpolate(positions, 0).value);
    double last = 0;
    for (const double time : times)
    {
        const Row position = interpolate(positions, time);
        scan.atLine(position.line);
        scan.travelTo(position.value, time - last, interpolate(powers, last).value[0],
                      interpolate(powers, time).value[0]);
        last = time;
    }
    return scan;
}

} // namespace meltTrack
