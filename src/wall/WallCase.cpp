// SPDX-License-Identifier: GPL-3.0-or-later
#include "wall/WallCase.hpp"

#include "io/Error.hpp"
#include "study/CaseTexts.hpp"
#include "study/Runner.hpp"
#include "wall/Dwells.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

namespace meltTrack
{

namespace
{

constexpr const char* pathFile = "constant/wall.gcode";
constexpr double usualPlateMargin = 30e-3;
constexpr double usualPlateThickness = 10e-3;
constexpr double cellsInBeadWidth = 10;
constexpr double cellsInBeadHeight = 3;
constexpr double cellGrowth = 1.25;

// Cells that grow away from the wall, and end just at the plate's edge.
Grading upToEdge(double cellSize, double distance)
{
    if (distance < 4 * cellSize)
    {
        return Grading::even(distance, cellSize);
    }
    Grading grading = Grading::growing(cellSize, cellGrowth, distance);
    grading.length = distance;
    return grading;
}

TrackMesh meshAround(const Layout& layout, const WallSite& site)
{
    const double across = layout.bead.width / cellsInBeadWidth;
    const Vec3 cell{1.5 * across, across,
                    std::clamp(layout.bead.height / cellsInBeadHeight, across / 2, across)};
    const std::array wall{site.length, layout.width()};
    const Vec3 plate = site.plate.value_or(
        Vec3{wall[0] + 2 * usualPlateMargin, wall[1] + 2 * usualPlateMargin, usualPlateThickness});
    TrackMesh mesh{.axes = {}, .cellSize = across, .isWholePlate = true, .clampH = site.clampH};
    for (int axis = 0; axis < vertical; ++axis)
    {
        const double beside = (plate[axis] - wall[axis]) / 2;
        if (beside < cell[axis] / 2)
        {
            fail("-plate: {:g} mm along {} leave no room beside a wall of {:.4g} mm",
                 1e3 * plate[axis], "xy"[axis], 1e3 * wall[axis]);
        }
        const Grading margin = upToEdge(cell[axis], beside);
        mesh.axes[axis] = {margin.reversed(), Grading::even(wall[axis], cell[axis]), margin};
    }
    mesh.axes[vertical] = {upToEdge(cell[vertical], plate[vertical]).reversed(),
                           Grading::even(layout.crest() + cell[vertical], cell[vertical])};
    mesh.corner = {(wall[0] - plate[0]) / 2, -plate[1] / 2, -plate[vertical]};
    mesh.checkSize("Plan a shorter piece of it");
    return mesh;
}

std::string wallControlsText(double endTime)
{
    return controlsText({.solver = "meltTrackFoam",
                         .endTime = endTime,
                         .writeInterval = endTime / 10,
                         .deltaT = 0.1,
                         .adjustsTimeStep = true,
                         .functions = {"meltPool", "energyBalance", "interpass", "coolingTime",
                                       "fusionZone", "crossSection"}});
}

} // namespace

WallTimes writeWallCase(const Path& folder, const Entries& properties, const Layout& layout,
                        const WallSite& site)
{
    const Source source = Process::read(properties).sources.front();
    const double travel = site.length - 2 * source.overhang();
    if (travel < layout.bead.width)
    {
        fail("-length: {:g} mm is too short for beads {:.3g} mm wide", 1e3 * site.length,
             1e3 * layout.bead.width);
    }
    const TrackMesh mesh = meshAround(layout, site);

    // The materials are written out whole, so the case needs none of the template's files.
    Json built = properties.json();
    for (const char* material : {"material", "feedstock"})
    {
        built.contains(material) ? void(built[material].erase("name")) : void();
    }
    Json& path = built["sources"][source.name]["path"];
    path = {{"file", (folder / pathFile).string()}, {"format", "gcode"}};
    std::vector<double> dwells(layout.passes());
    const auto writePath = [&]
    {
        writeText(folder / pathFile, layout.gcode(source.overhang(), source.overhang() + travel,
                                                  source.speed, dwells));
    };
    writePath();
    if (site.interpassTemperature)
    {
        built["interpassTemperature"] = *site.interpassTemperature;
        dwells =
            findDwells(Process::read({built, "the planned wall"}), mesh, site.initialTemperature);
        writePath();
    }
    built["sources"][source.name]["path"]["file"] = pathFile;

    const double passTime = travel / source.speed;
    const WallTimes times{layout.passes() * passTime, std::reduce(dwells.begin(), dwells.end())};
    CaseTexts texts = sizedCaseTexts(mesh, site.initialTemperature, "meltTrackFoam");

    // The last pass gets time to cool as well.
    texts[controlsPath] = wallControlsText(
        10 * std::ceil((times.depositing + times.dwelling + dwells.back() + 2 * passTime) / 10));
    texts[propertiesPath] = foamHeader("meltTrackProperties") + dictionaryText(built);
    texts["Allrun"] = runScript({"blockMesh", "meltTrackFoam"});
    texts["case.foam"] = "";
    writeCase(folder, texts);
    return times;
}

} // namespace meltTrack
