// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/Harness.hpp"
#include "io/Table.hpp"

#include <zip.h>

namespace meltTrack
{

namespace
{

// A checksum would refuse nearly every change to a packed workbook, so its XML is packed here.
Path packed(std::string_view parts)
{
    zip_t* archive = zip_open("packed.xlsx", ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const char* name : {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml",
                             "xl/_rels/workbook.xml.rels"})
    {
        const std::string_view part = takePart(parts);
        const zip_int64_t index =
            zip_file_add(archive, name, zip_source_buffer(archive, part.data(), part.size(), 0), 0);
        zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    }
    zip_close(archive);
    return "packed.xlsx";
}

void useTable(const Path& file)
{
    const Table table(file, {"power", "speed", "x"}, Table::Needs::any);
    std::vector<std::string> names = table.names();
    names.resize(std::min<std::size_t>(names.size(), 4));
    table.writeWith("written.csv", {{"power", std::vector<double>(table.rowCount(), 1)}});
    for (const std::string& name : names)
    {
        require(table.words(name).size() == table.rowCount(), "each row has a cell");
        table.reportBlanks({name}, "are left out");
        isAccepted(
            [&]
            {
                table.numbersOrBlanks(name);
                table.numbers(name);
            });
    }
}

} // namespace

void readInput(std::string_view input)
{
    const Path file = input.starts_with('<')
                          ? packed(input)
                          : saved(input.starts_with("PK") ? "table.xlsx" : "table.csv", input);
    isAccepted([&] { useTable(file); });
}

} // namespace meltTrack
