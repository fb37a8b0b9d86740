// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/EnergyRecord.H"

#include "Time.H"

namespace meltTrack
{

namespace
{

Foam::IOobject recordFile(const Foam::fvMesh& mesh, Foam::IOobjectOption options)
{
    return {"energyTotals", mesh.time().timeName(), "uniform", mesh, options};
}

EnergyTotals totalsIn(const Foam::dictionary& record)
{
    return {record.get<Foam::scalar>("absorbed"), record.get<Foam::scalar>("lost"),
            record.get<Foam::scalar>("stored")};
}

} // namespace

EnergyRecord::EnergyRecord(const Foam::fvMesh& mesh)
    : atStart_(find(mesh).value_or(EnergyTotals{})),
      dictionary_(recordFile(mesh, {Foam::IOobject::NO_READ, Foam::IOobject::AUTO_WRITE}))
{
    update({});
}

void EnergyRecord::update(const EnergyTotals& sinceStart)
{
    const auto set = [&](const char* key, double value)
    { dictionary_.set(new Foam::primitiveEntry(key, Foam::token(value))); };
    set("absorbed", atStart_.absorbed + sinceStart.absorbed);
    set("lost", atStart_.lost + sinceStart.lost);
    set("stored", atStart_.stored + sinceStart.stored);
}

std::optional<EnergyTotals> EnergyRecord::find(const Foam::fvMesh& mesh)
{
    Foam::IOobject file = recordFile(
        mesh, {Foam::IOobject::MUST_READ, Foam::IOobject::NO_WRITE, Foam::IOobject::NO_REGISTER});
    if (const auto* running = mesh.cfindObject<Foam::IOdictionary>(file.name()))
    {
        return totalsIn(*running);
    }
    if (file.typeHeaderOk<Foam::IOdictionary>())
    {
        return totalsIn(Foam::IOdictionary(file));
    }
    return std::nullopt;
}

} // namespace meltTrack
