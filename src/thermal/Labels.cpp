// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Labels.hpp"

#include "io/Error.hpp"
#include "io/StoredFormat.hpp"
#include "io/Table.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace meltTrack
{

namespace
{

constexpr StoredFormat labelFormat{"MeltTrackFoam simulated labels", 1};

std::string lastLine(std::size_t rowCount)
{
    return fmt::format("# {} rows", rowCount);
}

// As %g would, in a fraction of the time that a format takes.
void appendNumber(std::string& text, double value, int digits, char separator)
{
    std::array<char, 32> letters{};
    char* const first = letters.data();
    text.append(first, std::to_chars(first, first + letters.size(), value,
                                     std::chars_format::general, digits)
                           .ptr);
    text += separator;
}

// The first line without its #, and the last few. The rows between need not stay in memory.
std::pair<std::string, std::string> endsOf(std::string_view text)
{
    const std::size_t start = text.starts_with('#') ? 1 : 0;
    return {std::string(text.substr(start, text.find_first_of("\r\n") - start)),
            std::string(text.substr(text.size() - std::min<std::size_t>(text.size(), 1000)))};
}

} // namespace

std::vector<Label> drawLabels(const Part& part, double time, const Snapshot& temperature, int count,
                              CellSampler& sampler)
{
    std::vector<Cell> cells(count);
    std::ranges::generate(cells, [&] { return sampler.draw(part, time); });
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());

    std::erase_if(cells, [&](const Cell& cell) { return !part.metal(cell, time).isFull(); });

    const std::vector<double> values = temperature.at(cells);
    std::vector<Label> labels;
    labels.reserve(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
    {
        const Box box = part.grid().box(part.domain().meshCell(cells[i]));
        labels.push_back({time, box.centre(), values[i]});
    }
    return labels;
}

LabelWriter::LabelWriter(const Path& file, const Json& caseRecord) : file_(file)
{
    Json header = labelFormat.stamp();
    header["case"] = caseRecord;
    file_.write(fmt::format("# {}\nt,x,y,z,T\n", header.dump()));
}

void LabelWriter::add(const std::vector<Label>& labels)
{
    // Times and coordinates repeat, and printing them anew would take longer than the draws.
    boost::unordered_flat_map<double, std::string> printed;
    std::string text;
    for (const auto& [time, point, temperature] : labels)
    {
        for (const double value : {time, point[0], point[1], point[2]})
        {
            std::string& cell = printed[value];
            if (cell.empty())
            {
                appendNumber(cell, value, 9, ',');
            }
            text += cell;
        }
        appendNumber(text, temperature, 7, '\n');
    }
    file_.write(text);
    rowCount_ += labels.size();
}

void LabelWriter::commit()
{
    file_.write(lastLine(rowCount_) + '\n');
    file_.commit();
}

LabelFile LabelFile::read(const Path& file)
{
    const auto [header, ending] = endsOf(readLines(file, mostTableRows));
    LabelFile result{labelFormat.parse(header, file).section("case"), {}};
    for (const char* key : {"lowest", "highest"})
    {
        if (result.caseRecord.has("initialTemperature"))
        {
            result.caseRecord.section("initialTemperature").number(key);
        }
    }

    const Table table(file, {"t", "x", "y", "z", "T"});
    if (ending.find(lastLine(table.rowCount())) == std::string::npos)
    {
        fail("{}: is truncated or edited: it does not end with \"{}\"", file.string(),
             lastLine(table.rowCount()));
    }
    const std::array columns{table.numbers("t"), table.numbers("x"), table.numbers("y"),
                             table.numbers("z"), table.numbers("T")};
    const auto& [t, x, y, z, temperature] = columns;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
    {
        result.labels.push_back({t[row], {x[row], y[row], z[row]}, temperature[row]});
    }
    return result;
}

} // namespace meltTrack
