// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Workbook.hpp"

#include "io/Error.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>
#include <pugixml.hpp>
#include <zip.h>

#include <charconv>
#include <map>

namespace meltTrack
{

namespace
{

constexpr std::size_t largestPartInMegabytes = 200;
constexpr std::size_t mostRows = 1 << 20;
constexpr std::size_t mostColumns = 1 << 14;

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

// Where the file's name ends, and that of a sheet may follow.
std::size_t endOfFileName(const std::string& name)
{
    const std::size_t found = boost::to_lower_copy(name + ":").rfind(".xlsx:");
    return found == std::string::npos ? found : found + 5;
}

// Empty if there is no such part.
pugi::xml_document readPart(const Archive& archive, const std::string& name)
{
    pugi::xml_document document;
    zip_stat_t about;
    if (zip_stat(archive.get(), name.c_str(), 0, &about) != 0)
    {
        return document;
    }
    if (about.size > largestPartInMegabytes * 1'000'000)
    {
        fail("a sheet is larger than the limit of {} MB; save it as CSV", largestPartInMegabytes);
    }
    std::string text(about.size, '\0');
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> part(
        zip_fopen(archive.get(), name.c_str(), 0), zip_fclose);
    if (!part || zip_fread(part.get(), text.data(), text.size()) != std::ssize(text) ||
        !document.load_buffer(text.data(), text.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single))
    {
        fail("is damaged: {} cannot be unpacked", name);
    }
    return document;
}

// Text may come in runs of different fonts.
std::string textOf(const pugi::xml_node& string)
{
    std::string text = string.child_value("t");
    for (const pugi::xml_node& run : string.children("r"))
    {
        text += run.child_value("t");
    }
    std::ranges::replace_if(text, boost::is_any_of("\r\n"), ' ');
    boost::trim(text);
    return text.find_first_of(",\"") == std::string::npos
               ? text
               : '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

// The row and column of B7, from 0.
std::pair<std::size_t, std::size_t> placeOf(std::string_view name)
{
    std::size_t column = 0;
    std::size_t row = 0;
    for (; !name.empty() && name[0] >= 'A' && column <= mostColumns; name.remove_prefix(1))
    {
        column = 26 * column + name[0] - 'A' + 1;
    }
    std::from_chars(std::to_address(name.begin()), std::to_address(name.end()), row);
    if (row == 0 || row > mostRows || column == 0 || column > mostColumns)
    {
        fail("is damaged: a cell lies outside its sheet");
    }
    return {row - 1, column - 1};
}

using Cells = std::map<std::pair<std::size_t, std::size_t>, std::string>;

std::string valueOf(const pugi::xml_node& cell, const std::vector<std::string>& strings)
{
    const std::string_view type = cell.attribute("t").value();
    if (type == "s")
    {
        const std::size_t index = cell.child("v").text().as_uint();
        return index < strings.size() ? strings[index] : "#REF!";
    }
    if (type == "str")
    {
        cell.child("v").set_name("t");
        return textOf(cell);
    }
    return type == "inlineStr" ? textOf(cell.child("is")) : cell.child_value("v");
}

Cells cellsOf(const pugi::xml_node& sheet, const std::vector<std::string>& strings)
{
    Cells cells;
    std::size_t rowNumber = 0;
    for (const pugi::xml_node& row : sheet.child("sheetData").children("row"))
    {
        rowNumber =
            std::clamp<std::size_t>(row.attribute("r").as_ullong(rowNumber + 1), 1, mostRows);
        std::pair<std::size_t, std::size_t> place{rowNumber - 1, 0};
        for (const pugi::xml_node& cell : row.children("c"))
        {
            place = cell.attribute("r").empty() ? place : placeOf(cell.attribute("r").value());
            if (std::string value = valueOf(cell, strings); !value.empty())
            {
                cells.emplace_hint(cells.end(), place, std::move(value));
            }
            ++place.second;
        }
    }
    const std::size_t lastRow = cells.empty() ? 0 : cells.rbegin()->first.first;
    for (const pugi::xml_node& merged : sheet.child("mergeCells").children())
    {
        const std::string_view range = merged.attribute("ref").value();
        const auto [top, column] = placeOf(range);
        const std::size_t bottom =
            std::min(placeOf(range.substr(range.find(':') + 1)).first, lastRow);
        for (std::size_t row = top + 1; row <= bottom && cells.contains({top, column}); ++row)
        {
            cells[{row, column}] = cells[{top, column}];
        }
    }
    return cells;
}

std::string asCsv(const Cells& cells)
{
    std::string text;
    std::pair<std::size_t, std::size_t> last{0, 0};
    for (const auto& [place, value] : cells)
    {
        text.append(place.first - last.first, '\n');
        text.append(place.second - (place.first == last.first ? last.second : 0), ',');
        text += value;
        last = place;
        if (text.size() > largestPartInMegabytes * 1'000'000)
        {
            fail("a sheet is larger than the limit of {} MB", largestPartInMegabytes);
        }
    }
    return text;
}

std::vector<Sheet> readSheets(const Archive& archive, const std::string& wanted)
{
    std::vector<std::string> strings;
    const pugi::xml_document shared = readPart(archive, "xl/sharedStrings.xml");
    std::ranges::transform(shared.child("sst").children("si"), std::back_inserter(strings), textOf);

    const pugi::xml_document book = readPart(archive, "xl/workbook.xml");
    const pugi::xml_document links = readPart(archive, "xl/_rels/workbook.xml.rels");
    std::vector<Sheet> sheets;
    std::vector<std::string> names;
    for (const pugi::xml_node& sheet : book.child("workbook").child("sheets").children())
    {
        const std::string& name = names.emplace_back(sheet.attribute("name").value());
        const bool isVisible =
            std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
        if (wanted.empty() ? isVisible : boost::iequals(name, wanted))
        {
            const std::string target =
                links.document_element()
                    .find_child_by_attribute("Id", sheet.attribute("r:id").value())
                    .attribute("Target")
                    .value();
            const pugi::xml_document part =
                readPart(archive, target.starts_with('/') ? target.substr(1) : "xl/" + target);
            sheets.emplace_back(name, asCsv(cellsOf(part.document_element(), strings)));
        }
    }
    if (sheets.empty())
    {
        fail("has no sheet {}; its sheets are: {:?}", wanted, fmt::join(names, ", "));
    }
    return sheets;
}

} // namespace

bool isWorkbook(const Path& file)
{
    return endOfFileName(file.filename()) != std::string::npos;
}

std::vector<Sheet> readWorkbook(const Path& file)
{
    const std::string given = file;
    const std::string name = given.substr(0, endOfFileName(given));
    int fault = 0;
    const Archive archive(zip_open(name.c_str(), ZIP_RDONLY, &fault), zip_discard);
    if (!archive)
    {
        fail("{}: {}", name,
             fault == ZIP_ER_NOENT ? "cannot be read: No such file"
                                   : "is no xlsx workbook, or is damaged or has a password");
    }
    return inContext(
        name,
        [&] { return readSheets(archive, given.substr(std::min(name.size() + 1, given.size()))); });
}

} // namespace meltTrack
