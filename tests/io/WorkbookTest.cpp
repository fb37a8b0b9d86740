// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Plot.hpp"
#include "io/Table.hpp"
#include "io/Units.hpp"
#include "support/Repeated.hpp"
#include "support/Scratch.hpp"
#include "support/SharedData.hpp"

#include <zip.h>

#include <map>

using namespace meltTrack;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

namespace
{

// A workbook of a sheet with a note, and then one with these contents.
Path workbook(const Scratch& folder, const std::string& sheet,
              const std::string& root = "worksheet")
{
    const std::map<std::string, std::string> parts{
        {"xl/workbook.xml",
         R"(<workbook><sheets><sheet name="Notes" r:id="a"/><sheet name="Tracks" r:id="b"/></sheets></workbook>)"},
        {"xl/_rels/workbook.xml.rels",
         R"(<Relationships><Relationship Id="b" Target="/xl/two.xml"/><Relationship Id="a" Target="one.xml"/></Relationships>)"},
        {"xl/sharedStrings.xml",
         "<sst><si><t>note</t></si><si><r><t>P, </t></r><r><t>W</t></r></si></sst>"},
        {"xl/one.xml",
         R"(<worksheet><sheetData><row><c t="s"><v>0</v></c></row></sheetData></worksheet>)"},
        {"xl/two.xml", fmt::format("<{0}>{1}</{0}>", root, sheet)}};
    const Path file = folder.path() / "book.XLSX";
    zip_t* const archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : parts)
    {
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0),
                     0);
    }
    zip_close(archive);
    return file;
}

// Rows of some columns, sorted, as the clean files are shuffled.
std::vector<std::vector<float>> sortedRows(const Path& file,
                                           const std::vector<std::string>& columns)
{
    const Table table(sharedData(file), columns);
    std::vector<std::vector<float>> rows(table.rowCount());
    for (const std::string& column : columns)
    {
        const std::vector<double> values = table.numbers(column);
        for (std::size_t row = 0; row < rows.size(); ++row)
        {
            rows[row].push_back(static_cast<float>(values[row]));
        }
    }
    std::ranges::sort(rows);
    return rows;
}

} // namespace

TEST(Workbook, ReadsStringsFormulasGapsAndMergedCells)
{
    const Scratch folder;
    const Path file = workbook(folder, R"(<sheetData>
        <row r="3"><c r="B3" t="s"><v>1</v></c><c r="C3" t="inlineStr"><is><t>depth</t></is></c></row>
        <row r="4"><c r="B4"><v>200</v></c><c r="C4"><f>1/8</f><v>1E-5</v></c><c r="F4" t="str"><v>a, b</v></c></row>
        <row r="5"><c r="C5" t="e"><v>#DIV/0!</v></c></row>
        <row r="9"><c r="B9"><v>1.125</v></c><c r="C9"><v>3</v></c></row>
        </sheetData><mergeCells><mergeCell ref="B4:B5"/></mergeCells>)");
    const Table table(file, {"P, W", "depth"});
    EXPECT_THAT(table.numbers("P, W"), ElementsAre(200, 200, 1.125));
    EXPECT_THAT(table.numbersOrBlanks("depth"), ElementsAre(1e-5, IsNan(), 3));
    EXPECT_THAT(table.where(2), HasSubstr("line 9"));
    EXPECT_EQ(Table(file.string() + ":tracks", {"depth"}).rowCount(), 3);
    EXPECT_THAT([&] { Table(file.string() + ":Notes", {"depth"}); }, failsWith("note"));
    EXPECT_THAT([&] { Table(file.string() + ":Other", {"depth"}); },
                failsWith(R"("Notes", "Tracks")"));
}

TEST(Workbook, ReadsElementsWithAPrefix)
{
    const Scratch folder;
    const Path file = workbook(folder, R"(<x:sheetData><x:row><x:c t="s"><x:v>1</x:v></x:c></x:row>
        <x:row><x:c><x:v>200</x:v></x:c></x:row></x:sheetData>)",
                               "x:worksheet");
    EXPECT_THAT(Table(file, {"P, W"}).numbers("P, W"), ElementsAre(200));
}

TEST(Workbook, RefusesDamage)
{
    const Scratch folder;
    const std::string whole = readText(workbook(folder, "<sheetData/>"), 1);
    EXPECT_THAT([&] { Table(folder.write("cut.xlsx", whole.substr(0, 200)), {"a"}); },
                failsWith("damaged"));
    EXPECT_THAT(
        [&]
        { Table(workbook(folder, R"(<sheetData><row><c r="ZZZZ1"/></row></sheetData>)"), {"a"}); },
        failsWith("outside its sheet"));
}

TEST(Workbook, RefusesFewBytesThatStandForVeryMany)
{
    const Scratch folder;
    const auto reading = [&](const std::string& text, const std::string& lastRow)
    {
        const Path file = workbook(
            folder,
            fmt::format(R"(<sheetData><row><c><v>{0}</v></c></row><row r="{1}"><c><v>1</v></c></row>
                </sheetData><mergeCells><mergeCell ref="A1:A{1}"/></mergeCells>)",
                        text, lastRow));
        return [=] { Table(file, {"a"}); };
    };
    EXPECT_THAT(reading("a", "500002"), failsWith("limit of 500000 merged cells"));
    EXPECT_THAT(reading(repeated("a", 1000), "200002"), failsWith("limit of 200 MB"));
}

TEST(Table, CountsAndNamesRowsWithBlanks)
{
    const Scratch folder;
    const Table table(folder.write("t.csv", "a;b;c\n1;;\n2;3;\nn/a;4;\n"), {"a", "b"});
    testing::internal::CaptureStdout();
    table.reportBlanks({"a", "b"}, "are left out");
    EXPECT_THAT(
        testing::internal::GetCapturedStdout(),
        HasSubstr("2 of 3 rows have blank cells, and are left out: line 2 (b), line 4 (a)"));
    EXPECT_THAT(table.numbersOrBlanks("b"), ElementsAre(IsNan(), 3, 4));
}

TEST(Table, LeavesOutRowsThatSumItUp)
{
    const Scratch folder;
    EXPECT_THAT(
        Table(folder.write("t.csv", "n,a\nx,1\ny,3\n\nTotal,4\nMEAN,2\n"), {"a"}).numbers("a"),
        ElementsAre(1, 3));
    EXPECT_THAT(Table(folder.write("t.csv", "n,a\nmin,1\nmax,3\n"), {"a"}).numbers("a"),
                ElementsAre(1, 3));
}

TEST(Table, ListsItsColumnsWhenOneIsMissing)
{
    const Scratch folder;
    const Path file =
        folder.write("t.csv", "Tracks of the first week of May\nP (W);v (mm/s)\n1;2\n");
    EXPECT_THAT([&] { Table(file, {"power"}); }, failsWith(R"x("P (W)", "v (mm/s)")x"));
}

using PublishedTables = WithSharedData;

TEST_F(PublishedTables, ReadAsTheirCleanCopies)
{
    EXPECT_EQ(
        sortedRows("beads/arcweld_as_published.xlsx", {"V", "A", "width", "penetration"}),
        sortedRows("beads/arcweld_ccd.csv", {"voltage_V", "current_A", "width_mm", "depth_mm"}));
    EXPECT_EQ(
        sortedRows("beads/waam_er70s6_as_published.xlsx", {"Wire Feed Speed(WFS)", "AVERAGE"}),
        sortedRows("beads/waam_er70s6_height.csv", {"wire_feed_in_min", "height_mm"}));
    auto clean = sortedRows("tracks/lpbf_316l_hofmann_bare.csv", {"power_W", "width_um"});
    std::ranges::copy(sortedRows("tracks/lpbf_316l_hofmann_powder.csv", {"power_W", "width_um"}),
                      std::back_inserter(clean));
    std::ranges::sort(clean);
    EXPECT_EQ(sortedRows("tracks/hofmann_as_published.csv", {"P_laser [W]", "Weldwidth w_w [um]"}),
              clean);
}

TEST(Units, TurnIntoSi)
{
    EXPECT_DOUBLE_EQ(parseQuantity("24 cm/min", Quantity::speed), 4e-3);
    EXPECT_DOUBLE_EQ(parseQuantity("80e-6", Quantity::length), 80e-6);
    EXPECT_DOUBLE_EQ(parseQuantity("1,5kW", Quantity::power), 1500);
    EXPECT_DOUBLE_EQ(parseQuantity("200C", Quantity::temperature), 473.15);
    EXPECT_THAT([] { parseQuantity("80W", Quantity::length); }, failsWith("mm, um"));
    EXPECT_THAT([] { parseQuantity("1,500", Quantity::power); }, failsWith("thousands"));
}

TEST(Plot, KeepsLabelsAsText)
{
    const std::string svg = asSvg({{"<script>", "a&b", "y", {{"\"x\"", {1, NAN}, {2, 3}}}}});
    EXPECT_THAT(svg, HasSubstr("&#60;script&#62;"));
    EXPECT_THAT(svg, testing::Not(testing::AnyOf(HasSubstr("a&b"), HasSubstr("nan"))));
}
