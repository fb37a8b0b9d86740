// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/meltPool/meltPool.H"

#include "io/Error.hpp"
#include "meltCase/Failure.H"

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
    : fvMeshFunctionObject(name, runTime, dict), dict_(dict)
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
            checkedPart(gridOf(mesh_).domain(), process_, time_);
        });
    return fvMeshFunctionObject::read(dict);
}

void meltPool::addRow(const word& file, const Pool& pool)
{
    const std::vector<std::string> columns{"length", "width", "depth",       "volume",
                                           "Tmax",   "peak",  "cellsAcross", "onBoundary"};
    tables_
        .try_emplace(file, mesh_, name(), file, dict_, "Melt pool of the whole part (m, m3, K)",
                     columns)
        .first->second.addRow({pool.length, pool.width, pool.depth, pool.volume, pool.hottestCell,
                               pool.peak, 1.0 * pool.cellsAcross,
                               pool.touchesBoundary ? 1.0 : 0.0});
}

bool meltPool::write()
{
    constexpr std::size_t mostDetached = 20;
    if (const std::optional<Snapshot> field =
            orExit([&] { return currentField(mesh_, fieldName_); }))
    {
        const Pools pools = measurePools(currentPart(mesh_, process_), RunRecord::pathTime(mesh_),
                                         *field, isotherm_);
        for (std::size_t i = 0; i < pools.ofSource.size(); ++i)
        {
            addRow(i == 0 ? typeName : word::validate(typeName + "_" + process_.sources[i].name),
                   pools.ofSource[i]);
        }
        for (std::size_t i = 0; i < std::min(pools.detached.size(), mostDetached); ++i)
        {
            addRow(fmt::format("meltPool_detached{}", i + 1), pools.detached[i]);
        }
    }
    return true;
}

} // namespace Foam::functionObjects
