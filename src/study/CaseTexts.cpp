// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/CaseTexts.hpp"

#include "io/Error.hpp"
#include "study/Runner.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

std::string blocksText(const TrackMesh& mesh)
{
    std::string counts;
    std::string gradings;
    Vec3 high = mesh.corner;
    for (int axis = 0; axis < 3; ++axis)
    {
        const char letter = "xyz"[axis];
        std::vector<std::string> names;
        gradings += "        (";
        for (const auto& [length, cells, ratio] : mesh.axes[axis])
        {
            const std::string name = fmt::format("n{}{}", letter, names.size());
            names.push_back("$" + name);
            counts += fmt::format("{} #eval \"max(1, round({}*$refinement))\";\n", name, cells);
            gradings += fmt::format(" ({:.12g} ${} {:.8g})", length, name, ratio);
            high[axis] += length;
        }
        counts += fmt::format("n{}  #eval \"{}\";\n", letter, fmt::join(names, " + "));
        gradings += " )\n";
    }
    const std::string title =
        mesh.isWholePlate
            ? "// A plate, whose top is z = 0, and room above it."
            : fmt::format(
                  R"(// Half of a thick plate, whose top is z = 0. It is fine where the pool is at the end of the track.
// With this mark, meltSweep and meltCalibrate size a mesh for each setting instead of using this one.
{} yes;)",
                  sizedMark);
    const char* patches =
        mesh.isWholePlate
            ?
            R"(    sides       { type patch; faces ((0 1 5 4) (0 4 7 3) (1 2 6 5) (3 7 6 2)); }
    bottom      { type patch; faces ((0 3 2 1)); })"
            :
            R"(    far         { type patch; faces ((0 3 2 1) (0 4 7 3) (1 2 6 5) (3 7 6 2)); }
    symmetry    { type symmetryPlane; faces ((0 1 5 4)); })";
    return foamHeader("blockMeshDict") +
           fmt::format(
               R"({title}

// Across the pool; all other cells scale with it. Edit this in place.
cellSize {cell:.6g};

refinement #eval "{cell:.6g}/$cellSize";
{counts}
x0 {x0:.12g};  x1 {x1:.12g};
y0 {y0:.12g};  y1 {y1:.12g};
z0 {z0:.12g};  z1 {z1:.12g};

vertices
(
    ($x0 $y0 $z0) ($x1 $y0 $z0) ($x1 $y1 $z0) ($x0 $y1 $z0)
    ($x0 $y0 $z1) ($x1 $y0 $z1) ($x1 $y1 $z1) ($x0 $y1 $z1)
);

blocks
(
    hex (0 1 2 3 4 5 6 7) ($nx $ny $nz) simpleGrading
    (
{gradings}    )
);

boundary
(
    top         {{ type patch; faces ((4 5 6 7)); }}
{patches}
);
)",
               fmt::arg("title", title), fmt::arg("patches", patches),
               fmt::arg("y0", mesh.corner[1]), fmt::arg("cell", mesh.cellSize),
               fmt::arg("counts", counts), fmt::arg("x0", mesh.corner[0]), fmt::arg("x1", high[0]),
               fmt::arg("y1", high[1]), fmt::arg("z0", mesh.corner[2]),
               fmt::arg("z1", std::abs(high[2]) < 1e-6 * mesh.cellSize ? 0 : high[2]),
               fmt::arg("gradings", gradings));
}

std::string valueText(const Json& value)
{
    if (value.is_array())
    {
        std::vector<std::string> items(value.size());
        std::ranges::transform(value, items.begin(), valueText);
        return fmt::format("({})", fmt::join(items, " "));
    }
    if (value.is_number())
    {
        return fmt::format("{:.12g}", value.get<double>());
    }
    const bool isWord =
        value.is_string() && std::ranges::all_of(value.get<std::string>(), [](unsigned char letter)
                                                 { return std::isalnum(letter) != 0; });
    return isWord ? value.get<std::string>() : value.dump();
}

std::string otherConditions(const TrackMesh& mesh)
{
    if (!mesh.isWholePlate)
    {
        return "    far         { type zeroGradient; }\n    symmetry    { type symmetryPlane; }";
    }
    return fmt::format("    sides       {{ type exposed; value $internalField; }}\n"
                       "    bottom      {{ type exposed; {}value $internalField; }}",
                       mesh.clampH ? fmt::format("h {:g}; emissivity 0; ", *mesh.clampH) : "");
}

} // namespace

std::string controlsText(const Controls& controls)
{
    const char* adjustment = controls.adjustsTimeStep
                                 ? "\n\n// They run seldom in the dwells.\nadjustTimeStep  yes;"
                                 : "";
    return foamHeader("controlDict") +
           fmt::format(R"(application     {};

// So that OpenFOAM's own tools know the patch type `exposed`.
libs            (meltCase);

startFrom       startTime;
startTime       0;
stopAt          endTime;
endTime         {:.10g};

// How often function objects run. The solver takes its own stable steps in between.
deltaT          {:.10g};{}

writeControl    adjustableRunTime;
writeInterval   {:.10g};
writeFormat     binary;
writePrecision  10;
timePrecision   {};

functions
{{
    #includeFunc {}
}}
)",
                       controls.solver, controls.endTime, controls.deltaT, adjustment,
                       controls.writeInterval, controls.adjustsTimeStep ? 10 : 8,
                       fmt::join(controls.functions, "\n    #includeFunc "));
}

std::string foamHeader(const std::string& object, const std::string& kind)
{
    return fmt::format("FoamFile {{ version 2.0; format ascii; class {}; object {}; }}\n\n", kind,
                       object);
}

std::string dictionaryText(const Json& entries, int depth)
{
    const std::string indent(4UL * depth, ' ');
    std::string text;
    for (const auto& [key, value] : entries.items())
    {
        text += value.is_object() ? fmt::format("{0}{1}\n{0}{{\n{2}{0}}}\n", indent, key,
                                                dictionaryText(value, depth + 1))
                                  : fmt::format("{}{:<15} {};\n", indent, key, valueText(value));
    }
    return text;
}

void checkNewCase(const Path& folder)
{
    namespace fs = std::filesystem;
    checkRunnable(folder);
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    {
        fail("{} exists already; name another folder, or delete it", folder.string());
    }
}

CaseTexts sizedCaseTexts(const TrackMesh& mesh, double initialTemperature,
                         const std::string& solver)
{
    return {
        {blocksPath, blocksText(mesh)},
        {controlsPath, controlsText({.solver = solver,
                                     .endTime = mesh.duration,
                                     .writeInterval = mesh.duration / 4,
                                     .deltaT = mesh.duration / TrackMesh::sampleCount})},
        {"system/fvSchemes", foamHeader("fvSchemes") +
                                 R"(// meltTrackFoam uses none of these. OpenFOAM's own tools do.
ddtSchemes           { default Euler; }
gradSchemes          { default Gauss linear; }
divSchemes           { default none; }
laplacianSchemes     { default Gauss linear orthogonal; }
interpolationSchemes { default linear; }
snGradSchemes        { default orthogonal; }
)"},
        {"system/fvSolution", foamHeader("fvSolution")},
        {"0/T", foamHeader("T", "volScalarField") + fmt::format(R"(dimensions      [0 0 0 1 0 0 0];

internalField   uniform {:.10g};

boundaryField
{{
    top         {{ type exposed; value $internalField; }}
{}
}}
)",
                                                                initialTemperature,
                                                                otherConditions(mesh))}};
}

std::string sizedPathText(const TrackMesh& mesh, double height)
{
    return fmt::format("start (0 0 {:.12g}); direction (1 0 0); duration {:.10g};", height,
                       mesh.duration);
}

void writeCase(const Path& folder, const CaseTexts& texts)
{
    namespace fs = std::filesystem;
    for (const auto& [file, text] : texts)
    {
        writeText(folder / file, text);
        if (file == "Allrun")
        {
            fs::permissions(folder / file,
                            fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                            fs::perm_options::add);
        }
    }
}

} // namespace meltTrack
