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

constexpr std::size_t largestInMegabytes = 200;
constexpr std::size_t mostSheets = 1000;
constexpr std::size_t mostMergedCells = 500'000;
constexpr std::size_t mostRows = 1 << 20;
constexpr std::size_t mostColumns = 1 << 14;

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

// A few bytes of a workbook can stand for any number, so each stage of reading it is counted.
class Allowance
{
public:
    void take(std::uint64_t bytes)
    {
        if (bytes > left_)
        {
            fail("unpacks to more than the limit of {} MB; name one sheet, or save it as CSV",
                 largestInMegabytes);
        }
        left_ -= bytes;
    }

private:
    std::uint64_t left_ = largestInMegabytes * 1'000'000;
};

// Where the file's name ends, and that of a sheet may follow.
std::size_t endOfFileName(const std::string& name)
{
    const std::size_t found = boost::to_lower_copy(name + ":").rfind(".xlsx:");
    return found == std::string::npos ? found : found + 5;
}

// Zero if there is no such part.
std::uint64_t sizeOf(const Archive& archive, const std::string& name)
{
    zip_stat_t about;
    return zip_stat(archive.get(), name.c_str(), 0, &about) == 0 ? about.size : 0;
}

// Programs in .NET write <x:row> for <row>.
struct PrefixRemover : pugi::xml_tree_walker
{
    bool for_each(pugi::xml_node& node) override
    {
        const std::string name = node.name();
        node.set_name(name.substr(name.find(':') + 1).c_str());
        return true;
    }
};

pugi::xml_document readPart(const Archive& archive, const std::string& name)
{
    pugi::xml_document document;
    const std::uint64_t size = sizeOf(archive, name);
    if (size == 0)
    {
        return document;
    }
    Allowance().take(size);
    std::string text(size, '\0');
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> part(
        zip_fopen(archive.get(), name.c_str(), 0), zip_fclose);
    if (!part || zip_fread(part.get(), text.data(), text.size()) != std::ssize(text) ||
        !document.load_buffer(text.data(), text.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single))
    {
        fail("is damaged: {} cannot be unpacked", name);
    }
    if (std::string_view(document.document_element().name()).find(':') != std::string_view::npos)
    {
        PrefixRemover remover;
        document.traverse(remover);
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

Cells cellsOf(const pugi::xml_node& sheet, const std::vector<std::string>& strings, Allowance& text)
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
                text.take(value.size());
                cells.emplace_hint(cells.end(), place, std::move(value));
            }
            ++place.second;
        }
    }
    return cells;
}

void repeatMerged(const pugi::xml_node& sheet, Cells& cells, Allowance& text, std::size_t& repeats)
{
    const std::size_t lastRow = cells.empty() ? 0 : cells.rbegin()->first.first;
    for (const pugi::xml_node& merged : sheet.child("mergeCells").children())
    {
        const std::string_view range = merged.attribute("ref").value();
        const auto [top, column] = placeOf(range);
        const std::size_t bottom =
            std::min(placeOf(range.substr(range.find(':') + 1)).first, lastRow);
        const auto first = cells.find({top, column});
        if (first == cells.end() || bottom <= top)
        {
            continue;
        }
        repeats += bottom - top;
        if (repeats > mostMergedCells)
        {
            fail("has more than the limit of {} merged cells; save it as CSV", mostMergedCells);
        }
        text.take((bottom - top) * first->second.size());
        for (std::size_t row = top + 1; row <= bottom; ++row)
        {
            cells[{row, column}] = first->second;
        }
    }
}

std::string asCsv(const Cells& cells, Allowance& allowance)
{
    std::string text;
    std::pair<std::size_t, std::size_t> last{0, 0};
    for (const auto& [place, value] : cells)
    {
        const std::size_t lines = place.first - last.first;
        const std::size_t commas = place.second - (lines == 0 ? last.second : 0);
        allowance.take(lines + commas);
        text.append(lines, '\n').append(commas, ',') += value;
        last = place;
    }
    return text;
}

struct SheetPart
{
    std::string name;
    std::string part;
};

std::vector<SheetPart> chooseSheets(const Archive& archive, const std::string& wanted)
{
    const pugi::xml_document book = readPart(archive, "xl/workbook.xml");
    const pugi::xml_document links = readPart(archive, "xl/_rels/workbook.xml.rels");
    std::vector<SheetPart> sheets;
    std::vector<std::string> names;
    for (const pugi::xml_node& sheet : book.child("workbook").child("sheets").children())
    {
        const std::string& name = names.emplace_back(sheet.attribute("name").value());
        if (names.size() > mostSheets)
        {
            fail("has more than the limit of {} sheets", mostSheets);
        }
        const bool isVisible =
            std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
        if (wanted.empty() ? isVisible : boost::iequals(name, wanted))
        {
            const std::string target =
                links.document_element()
                    .find_child_by_attribute("Id", sheet.attribute("r:id").value())
                    .attribute("Target")
                    .value();
            sheets.emplace_back(name, target.starts_with('/') ? target.substr(1) : "xl/" + target);
        }
    }
    if (sheets.empty())
    {
        fail("has no sheet {}; its sheets are: {:?}", wanted, fmt::join(names, ", "));
    }
    return sheets;
}

std::vector<Sheet> readSheets(const Archive& archive, const std::string& wanted)
{
    const std::string stringPart = "xl/sharedStrings.xml";
    const std::vector<SheetPart> chosen = chooseSheets(archive, wanted);
    Allowance xml;
    xml.take(sizeOf(archive, stringPart));
    for (const SheetPart& sheet : chosen)
    {
        xml.take(sizeOf(archive, sheet.part));
    }
    std::vector<std::string> strings;
    const pugi::xml_document shared = readPart(archive, stringPart);
    std::ranges::transform(shared.child("sst").children("si"), std::back_inserter(strings), textOf);

    std::vector<Sheet> sheets;
    Allowance text;
    std::size_t repeats = 0;
    for (const SheetPart& sheet : chosen)
    {
        const pugi::xml_document part = readPart(archive, sheet.part);
        Cells cells = cellsOf(part.document_element(), strings, text);
        repeatMerged(part.document_element(), cells, text, repeats);
        sheets.emplace_back(sheet.name, asCsv(cells, text));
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
