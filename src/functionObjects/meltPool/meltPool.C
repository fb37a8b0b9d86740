// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/meltPool/meltPool.H"

#include "io/Error.hpp"
#include "meltCase/Failure.H"
#include "thermal/Pool.hpp"
#include "thermal/SetupCheck.hpp"

#include "addToRunTimeSelectionTable.H"

#include <nlohmann/json.hpp>

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(meltPool, 0);
addToRunTimeSelectionTable(functionObject, meltPool, dictionary);

namespace
{

Process readProcess(const fvMesh& mesh, const Entries& entries)
{
    if (std::filesystem::exists(propertiesFile(mesh.time())))
    {
        return processOf(mesh);
    }
    // With constant properties the potential is the temperature itself.
    const double edge = entries.number("isotherm", meltTrack::Range::positive);
    const Json material{{"density", 1000}, {"conductivity", 1}, {"specificHeat", 1000},
                        {"latentHeat", 0}, {"solidus", edge},   {"liquidus", edge}};
    return Process::read({{{"material", material}, {"sources", Json::object()}}, "meltPool"});
}

} // namespace

meltPool::meltPool(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict),
      table_(mesh_, name, typeName, dict, "Melt pool of the whole part (m, m3, K)",
             {"length", "width", "depth", "volume", "Tmax", "peak"})
{
    read(dict);
}

bool meltPool::read(const dictionary& dict)
{
    orExit(
        [&]
        {
            const Entries entries = ownEntries(dict, {"field", "isotherm"});
            fieldName_ = entries.has("field") ? entries.word("field") : "T";
            process_ = readProcess(mesh_, entries);
            isotherm_ = entries.numberOr("isotherm", process_.material->solidus(),
                                         meltTrack::Range::positive);
            inContext(propertiesFile(time_).string(),
                      [&] { checkSetup(Part(gridOf(mesh_).domain(), process_)); });
        });
    return fvMeshFunctionObject::read(dict);
}

bool meltPool::write()
{
    const tmp<volScalarField> field = orExit([&] { return currentField(mesh_, fieldName_); });
    if (field)
    {
        const MeshGrid& grid = gridOf(mesh_);
        const Part part(grid.domain(), process_);
        const Pool pool = measurePool(part, time_.value(), part.grid().cells(),
                                      grid.inGridOrder(field().primitiveField()), isotherm_);
        table_.addRow(
            {pool.length, pool.width, pool.depth, pool.volume, pool.hottestCell, pool.peak});
    }
    return true;
}

} // namespace Foam::functionObjects
