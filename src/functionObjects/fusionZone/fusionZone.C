// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/fusionZone/fusionZone.H"

#include "meltCase/Failure.H"
#include "thermal/measure/Zones.hpp"

#include "addToRunTimeSelectionTable.H"

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(fusionZone, 0);
addToRunTimeSelectionTable(functionObject, fusionZone, dictionary);

namespace
{

Box readPowderBox(const Entries& entries, const Process& process)
{
    Box box;
    if (entries.has("low") || entries.has("high") || process.sources.empty())
    {
        for (const auto& [key, corner] : {std::pair{"low", &box.low}, {"high", &box.high}})
        {
            if (process.powder)
            {
                std::ranges::copy(entries.numbers(key, 3), corner->begin());
            }
            else if (entries.has(key))
            {
                entries.reject(key, "is for a case with powder");
            }
        }
        return box;
    }
    box = process.sources.front().bounds();
    for (const Source& source : process.sources)
    {
        box.include(source.bounds().low);
        box.include(source.bounds().high);
    }
    box.low[vertical] = process.plateTop;
    return box;
}

} // namespace

fusionZone::fusionZone(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict),
      table_(mesh_, name, typeName, dict, "Zones of the whole part, by peak temperature (m3)",
             {"fusion", "heatAffected", "lackOfFusion"})
{
    orExit(
        [&]
        {
            const Entries entries = ownEntries(dict, {"heatAffected", "low", "high"});
            const Process& process = processOf(mesh_);
            checkedPart(gridOf(mesh_).domain(), process, time_);
            heatAffected_ = readHeatAffected(entries, *process.material);
            powderBox_ = readPowderBox(entries, process);
            askForPeaks(mesh_);
        });
}

bool fusionZone::write()
{
    if (const std::optional<Snapshot> peak =
            orExit([&] { return currentField(mesh_, peakFieldName); }))
    {
        const Part part = currentPart(mesh_, processOf(mesh_));
        const double time = RunRecord::pathTime(mesh_);
        const double fusion = volumeAbove(part, time, *peak, part.material().solidus());
        table_.addRow({fusion, volumeAbove(part, time, *peak, heatAffected_) - fusion,
                       unfusedVolume(part, time, *peak, powderBox_)});
    }
    return true;
}

} // namespace Foam::functionObjects
