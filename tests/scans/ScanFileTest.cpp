// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/PointTable.hpp"
#include "scans/SimulatedScan.hpp"
#include "support/Property.hpp"
#include "support/Scratch.hpp"

namespace meltTrack
{

namespace
{

std::vector<Triangle> anyTriangles()
{
    std::vector<Triangle> triangles(*rc::gen::inRange(1, 20));
    for (Triangle& triangle : triangles)
    {
        for (auto& corner : triangle)
        {
            std::ranges::generate(corner, [] { return static_cast<float>(anyBetween(-1e3, 1e3)); });
        }
    }
    return triangles;
}

const std::vector<Triangle> two(2, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});

TEST(Stl, ReadsBothFormsBackWhateverTheHeaderSays)
{
    const Scratch folder;
    EXPECT_TRUE(rc::check(
        [&]
        {
            const std::vector<Triangle> triangles = anyTriangles();
            for (const std::string& bytes : {asciiStl(triangles), binaryStl(triangles),
                                             binaryStl(triangles, "solid part\nfacet normal")})
            {
                RC_ASSERT(readStl(folder.write("a.stl", bytes)) == triangles);
            }
        }));
}

TEST(Stl, SaysThatAFileCutAnywhereIsTruncated)
{
    const Scratch folder;
    for (const std::string& whole : {asciiStl(two), binaryStl(two), binaryStl(two, "solid")})
    {
        for (std::size_t size = 0; size < std::min(whole.size(), whole.find("endsolid")); ++size)
        {
            const Path file = folder.write("cut.stl", whole.substr(0, size));
            EXPECT_THAT([&] { readStl(file); }, failsWith("truncated")) << size;
        }
    }
}

TEST(Stl, ReadsOrRefusesDamagedBytes)
{
    const Scratch folder;
    EXPECT_TRUE(rc::check(
        [&](bool isAscii, char letter)
        {
            const std::vector<Triangle> triangles = anyTriangles();
            std::string bytes = isAscii ? asciiStl(triangles) : binaryStl(triangles);
            bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = letter;
            try
            {
                RC_ASSERT(readStl(folder.write("a.stl", bytes)).size() == triangles.size());
            }
            catch (const Error& fault)
            {
                RC_ASSERT(std::string_view(fault.what()).find("a.stl: ") != std::string::npos);
            }
        }));
}

TEST(Stl, NamesWhatIsWrong)
{
    const Scratch folder;
    std::string bytes = binaryStl(two).replace(80, 4, "\xff\xff\xff\xff");
    EXPECT_THAT([&] { readStl(folder.write("a.stl", bytes)); },
                failsWith("counts 4294967295 triangles, but its 184 bytes hold 2"));
    bytes = asciiStl(two);
    bytes.replace(bytes.find("vertex 1"), 8, "vertex 1,5");
    EXPECT_THAT([&] { readStl(folder.write("a.stl", bytes)); },
                failsWith("line 5: expected a finite"));
    EXPECT_THAT([&] { readStl(folder.write("a.stl", binaryStl({}))); }, failsWith("no triangles"));
}

TEST(PointTable, ReadsTheFormsThatScannersWrite)
{
    const Scratch folder;
    for (const char* text :
         {"x,y,z\n1.5,2,3\n4,5,6\n", "1.5 2 3 0 0 1\r\n4 5 6 0 0 1\r\n", "1.5, 2, 3\n\n4, 5, 6\n",
          "1,5;2;3\n4;5;6\n", "1.5,2,3\n4,5,6",
          "Scan 1\nZ [mm];X [mm];Y [mm]\n3;1,5;2\n;7;7\n6;4;5\n", "x y z\n1.5 2 3\n4 5 6\n",
          "# scan 1\n\n1.5 2 3 \nnan nan nan\n# end\n4 5 6 \n", "1,5;2;3;\n4;5;6;\n",
          "//X,Y,Z,Nx\n1.5,2,3,0\n4,5,6,0\n"})
    {
        EXPECT_EQ(readPointTable(folder.write("a.csv", text), {}).cloud,
                  (Cloud{{1.5, 2, 3}, {4, 5, 6}}))
            << text;
    }
}

TEST(PointTable, GathersProfileLines)
{
    const Scratch folder;
    const Cloud expected{{1, 0, 2}, {5, 0, 6}, {3, 1, 4}};
    const Path usual = folder.write("a.csv", "ScanID,X,Z\n7,1,2\n9,3,4\n7,5,6\n");
    const Path other = folder.write("b.csv", "t,u,v\na,1,2\nb,3,4\na,5,6\n");
    EXPECT_EQ(readPointTable(usual, {}).cloud, expected);
    EXPECT_EQ(readPointTable(other, {{"u", "v"}, "t"}).cloud, expected);
    EXPECT_THAT([&] { readPointTable(other, {}); }, failsWith("-columns"));
    EXPECT_THAT([&] { readPointTable(folder.write("c.xyz", "1 2 3\n4 5\n"), {}); },
                failsWith("c.xyz, line 2: expected 3 numbers"));
}

} // namespace

} // namespace meltTrack
