// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

#include <sys/wait.h>

#include <iterator>
#include <regex>
#include <sstream>

namespace meltTrack
{

CaseFolder::CaseFolder(const std::string& tutorial)
{
    std::filesystem::copy(Path(MELTTRACK_SOURCE) / "tutorials" / tutorial, path(),
                          std::filesystem::copy_options::recursive);
    mustRun("./Allclean");
}

Outcome CaseFolder::run(const std::string& command) const
{
    const Scratch control;
    const Path script =
        control.write("script", fmt::format("cd '{}'\n{}\n", path().string(), command));
    const std::string line =
        fmt::format("bash '{}' >'{}/output' 2>&1", script.string(), control.path().string());
    const int status = std::system(line.c_str()); // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), control.read("output")};
}

std::string CaseFolder::mustRun(const std::string& command) const
{
    const Outcome outcome = run(command);
    if (outcome.exitCode != 0)
    {
        fail("{} exited with {}:\n{}", command, outcome.exitCode, outcome.output);
    }
    return outcome.output;
}

void CaseFolder::edit(const Path& file, const std::string& pattern,
                      const std::string& replacement) const
{
    const std::string text = read(file);
    const std::regex expression(pattern);
    if (!std::regex_search(text, expression))
    {
        fail("{} has no {}", file.string(), pattern);
    }
    write(file, std::regex_replace(text, expression, replacement,
                                   std::regex_constants::format_first_only));
}

void CaseFolder::set(const Path& file, const std::string& key, const std::string& value) const
{
    edit(file, "\n *" + key + " [^;]*;", fmt::format("\n{} {};", key, value));
}

Rows CaseFolder::rows(const Path& table) const
{
    Rows found;
    std::istringstream text(read(table));
    for (std::string line; std::getline(text, line);)
    {
        std::ranges::replace(line, ',', ' ');
        std::istringstream cells(line);
        const std::vector<double> row(std::istream_iterator<double>{cells}, {});
        if (!row.empty())
        {
            found.push_back(row);
        }
    }
    return found;
}

std::vector<double> CaseFolder::field(const Path& file) const
{
    const std::string text = read(file);
    std::istringstream values(text.substr(text.find('(', text.find("internalField")) + 1));
    return {std::istream_iterator<double>{values}, {}};
}

void CaseFolder::expectRefusal(const std::string& command, const std::string& text) const
{
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.exitCode, 1) << command;
    EXPECT_THAT(outcome.output, testing::HasSubstr(text));
}

SmallTrack::SmallTrack() : CaseFolder("ded/singleTrack")
{
    set(blockMeshDict, "cellSize", "0.5e-3");
    set(blockMeshDict, "length", "16e-3");
    set(blockMeshDict, "halfWidth", "6e-3");
    set(controlDict, "endTime", "0.6");
    set(controlDict, "writeFormat", "ascii");
}

void CaseFolder::expectEnergyToClose(const Path& caseFolder) const
{
    const Rows balance = rows(caseFolder / "postProcessing/energyBalance/0/energyBalance.dat");
    ASSERT_GT(balance.back()[1], 0);
    for (const std::vector<double>& row : balance)
    {
        ASSERT_NEAR(row[2] + row[3], row[1], 1e-4 * row[1]) << "at " << row[0];
    }
}

SmallWall::SmallWall() : CaseFolder("ded/wall")
{
    set(blockMeshDict, "cellSize", "1e-3");
    set(blockMeshDict, "top", "11e-3");
    set(propertiesFile, "start", "(25e-3 0 0)");
    set(propertiesFile, "duration", "0.9");
    edit(propertiesFile, "count 50; dwell 30;", "count 3; dwell 0.33;");
    set(controlDict, "adjustTimeStep", "no");
    set(controlDict, "endTime", endTime);
    set(controlDict, "writeInterval", "1");
    set(controlDict, "writeFormat", "ascii");
    edit(controlDict, "#includeFunc interpass",
         "$&\n#includeFunc solidification\n#includeFunc coolingTime\n#includeFunc thermalLabels");
    mustRun("blockMesh");
}

std::vector<std::string> SmallWall::tables()
{
    std::vector<std::string> names = SmallRaster::tables();
    names.back() = "solidification/4/exaca.csv";
    names.insert(names.end(), {"coolingTime/0/coolingTime.dat", "thermocouples/0/T",
                               "thermalLabels/0/labels.csv"});
    return names;
}

SmallRaster::SmallRaster() : CaseFolder("lpbf/raster")
{
    set(blockMeshDict, "cellSize", "80e-6");
    edit(propertiesFile, "size [^;]*", "size (0.6e-3 0.3e-3)");
    edit(propertiesFile, "count 3; rotation 67; dwell 5;", "count 2; rotation 67; dwell 1e-3;");
    set(controlDict, "adjustTimeStep", "no");
    set(controlDict, "endTime", endTime);
    set(controlDict, "writeInterval", "0.002");
    set(controlDict, "writeFormat", "ascii");
    mustRun("blockMesh && topoSet && refineMesh -overwrite");
}

std::vector<std::string> SmallRaster::tables()
{
    return {"meltPool/0/meltPool.dat",         "energyBalance/0/energyBalance.dat",
            "interpass/0/interpass.dat",       "fusionZone/0/fusionZone.dat",
            "crossSection/0/crossSection.dat", "solidification/0.012/exaca.csv"};
}

} // namespace meltTrack
