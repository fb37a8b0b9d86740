// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/interpass/interpass.H"

#include "meltCase/Failure.H"

#include "addToRunTimeSelectionTable.H"

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(interpass, 0);
addToRunTimeSelectionTable(functionObject, interpass, dictionary);

interpass::interpass(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict)
{
    orExit([&] { ownEntries(dict, {}); });
    if (orExit([&] { return recordersFor(mesh_, name); }) != nullptr &&
        RunRecord::hasFreeSurface(mesh_))
    {
        exitWithError("interpass is for meltTrackFoam; flow has only one layer");
    }
    if (Conduction* solver = RunRecord::findSolver(mesh_))
    {
        readings_ = &solver->recordPasses();
        table_ = std::make_unique<TimeTable>(
            mesh_, name, typeName, dict, "The surface before each pass (m, K)",
            std::vector<std::string>{"pass", "height", "atStart", "mean", "highest"});
    }
}

bool interpass::execute()
{
    if (readings_ != nullptr)
    {
        for (const auto& [pass, time, height, atStart, mean, highest] : *readings_)
        {
            table_->addRow({1.0 * pass, height, atStart, mean, highest}, time);
        }
        readings_->clear();
    }
    return true;
}

} // namespace Foam::functionObjects
