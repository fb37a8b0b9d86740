// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/RunRecord.H"

#include "io/Error.hpp"

#include "Time.H"

namespace meltTrack
{

namespace
{

Foam::IOobject recordFile(const Foam::fvMesh& mesh, Foam::IOobjectOption options)
{
    return {"meltTrackRecord", mesh.time().timeName(), "uniform", mesh, options};
}

std::optional<Foam::dictionary> findRecord(const Foam::fvMesh& mesh)
{
    Foam::IOobject file = recordFile(
        mesh, {Foam::IOobject::MUST_READ, Foam::IOobject::NO_WRITE, Foam::IOobject::NO_REGISTER});
    if (const auto* running = mesh.cfindObject<Foam::IOdictionary>(file.name()))
    {
        return *running;
    }
    if (file.typeHeaderOk<Foam::IOdictionary>())
    {
        return Foam::IOdictionary(file);
    }
    return std::nullopt;
}

// A dictionary's lists are text even in a file whose header says binary.
Foam::scalarList listIn(const Foam::dictionary& record, const char* key)
{
    Foam::ITstream tokens(record.lookup(key));
    tokens.format(Foam::IOstreamOption::ASCII);
    return Foam::scalarList(tokens);
}

Foam::scalarList settingsOf(Process process)
{
    Foam::scalarList values;
    for (const auto& entry : process.variableEntries())
    {
        values.push_back(*entry.second);
    }
    return values;
}

// How far each beam has come along x and y.
Foam::scalarList progressOf(const Process& process, double time)
{
    Foam::scalarList values;
    for (const Source& source : process.sources)
    {
        values.push_back(source.position(time)[0]);
        values.push_back(source.position(time)[1]);
    }
    return values;
}

// To the six digits that a case may write.
bool agree(const Foam::scalarList& a, const Foam::scalarList& b)
{
    return std::ranges::equal(a, b, [](double x, double y)
                              { return std::abs(x - y) <= 1e-4 * std::abs(x) + 1e-8; });
}

EnergyTotals checkedStart(const Foam::fvMesh& mesh, const Process& process)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    if (record && !agree(listIn(*record, "beams"), progressOf(process, mesh.time().value())))
    {
        fail("cannot restart at t = {:g} s: with the present path and speed, the beam is not where "
             "it was "
             "then. Undo that change, or start from time 0",
             mesh.time().value());
    }
    return RunRecord::findEnergy(mesh).value_or(EnergyTotals{});
}

} // namespace

RunRecord::RunRecord(const Foam::fvMesh& mesh, const Process& process)
    : process_(&process),
      atStart_(checkedStart(mesh, process)),
      dictionary_(recordFile(mesh, {Foam::IOobject::NO_READ, Foam::IOobject::AUTO_WRITE}))
{
    dictionary_.set("settings", settingsOf(process));
    update({});
}

void RunRecord::update(const EnergyTotals& sinceStart)
{
    // As tokens, the totals keep all their digits.
    const auto set = [&](const char* key, double value)
    { dictionary_.set(new Foam::primitiveEntry(key, Foam::token(value))); };
    set("absorbed", atStart_.absorbed + sinceStart.absorbed);
    set("lost", atStart_.lost + sinceStart.lost);
    set("stored", atStart_.stored + sinceStart.stored);
    dictionary_.set("beams", progressOf(*process_, dictionary_.time().value()));
}

std::optional<EnergyTotals> RunRecord::findEnergy(const Foam::fvMesh& mesh)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    if (!record)
    {
        return std::nullopt;
    }
    return EnergyTotals{record->get<Foam::scalar>("absorbed"), record->get<Foam::scalar>("lost"),
                        record->get<Foam::scalar>("stored")};
}

bool RunRecord::hasOtherSettings(const Foam::fvMesh& mesh, const Process& process)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    return record && !agree(listIn(*record, "settings"), settingsOf(process));
}

} // namespace meltTrack
