// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/energyBalance/energyBalance.H"

#include "meltCase/Failure.H"
#include "meltCase/RunRecord.H"

#include "addToRunTimeSelectionTable.H"

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(energyBalance, 0);
addToRunTimeSelectionTable(functionObject, energyBalance, dictionary);

energyBalance::energyBalance(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict),
      table_(mesh_, name, typeName, dict, "Energy of the whole part since time 0 (J)",
             {"absorbed", "lost", "stored", "imbalance"})
{
    orExit([&] { ownEntries(dict, {}); });
}

bool energyBalance::write()
{
    const std::optional<EnergyTotals> totals = RunRecord::findEnergy(mesh_);
    if (!totals && time_.value() != 0)
    {
        exitWithError("energyBalance: time " + time_.timeName() +
                      " was not solved by meltTrackFoam or meltFlowFoam");
    }
    const auto [absorbed, lost, stored] = totals.value_or(EnergyTotals{});
    table_.addRow({absorbed, lost, stored, absorbed - lost - stored});
    return true;
}

} // namespace Foam::functionObjects
