// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/crossSection/crossSection.H"

#include "io/Error.hpp"
#include "meltCase/Failure.H"
#include "thermal/measure/Zones.hpp"

#include "addToRunTimeSelectionTable.H"

#include <nlohmann/json.hpp>

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(crossSection, 0);
addToRunTimeSelectionTable(functionObject, crossSection, dictionary);

namespace
{

std::vector<meltTrack::Plane> readCuts(const Entries& entries, const Part& part)
{
    const std::vector<Source>& sources = part.process().sources;
    if (entries.has("x") && entries.has("y"))
    {
        entries.reject("y", "cannot stand beside x; use a second crossSection");
    }
    int axis = entries.has("y") ? 1 : 0;
    const std::string key = entries.has("y") ? "y" : "x";
    std::vector<double> positions;
    if (entries.has(key) || sources.empty())
    {
        const bool isList = entries.has(key) && entries.json()[key].is_array();
        positions = isList ? entries.numbers(key, entries.json()[key].size())
                           : std::vector{entries.number(key)};
    }
    else
    {
        const Stroke first = sources.front().stroke(0);
        axis = std::abs(first.heading[1]) > std::abs(first.heading[0]) ? 1 : 0;
        positions = {between(first.from, first.to, 0.5)[axis]};
    }
    const Box bounds = part.grid().bounds();
    std::vector<meltTrack::Plane> cuts;
    for (const double position : positions)
    {
        if (position < bounds.low[axis] || position >= bounds.high[axis])
        {
            entries.reject(axis == 0 ? "x" : "y",
                           fmt::format("must lie in the mesh, from {:g} to {:g} m, but is {:g}",
                                       bounds.low[axis], bounds.high[axis], position));
        }
        cuts.push_back({axis, position});
    }
    return cuts;
}

} // namespace

crossSection::crossSection(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict),
      table_(mesh_, name, typeName, dict, "Cross-sections of the whole part (m, m2)",
             {"position", "width", "depth", "area", "beadWidth", "beadHeight", "beadArea",
              "dilution", "hazWidth", "hazDepth"})
{
    orExit(
        [&]
        {
            const Entries entries = ownEntries(dict, {"x", "y", "heatAffected"});
            const Part part = checkedPart(gridOf(mesh_).domain(), processOf(mesh_), time_);
            cuts_ = readCuts(entries, part);
            heatAffected_ = readHeatAffected(entries, part.material());
            askForPeaks(mesh_);
        });
}

bool crossSection::write()
{
    if (const std::optional<Snapshot> peak =
            orExit([&] { return currentField(mesh_, peakFieldName); }))
    {
        const Part part = currentPart(mesh_, processOf(mesh_));
        const double time = RunRecord::pathTime(mesh_);
        for (const meltTrack::Plane& cut : cuts_)
        {
            const Section fused = measureSection(part, time, *peak, cut, part.material().solidus());
            const Section affected = measureSection(part, time, *peak, cut, heatAffected_);
            table_.addRow({cut.position, fused.width, fused.depth, fused.area, fused.beadWidth,
                           fused.beadHeight, fused.beadArea, fused.dilution, affected.width,
                           affected.depth});
        }
    }
    return true;
}

} // namespace Foam::functionObjects
