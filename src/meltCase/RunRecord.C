// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/RunRecord.H"

#include "io/Error.hpp"

#include "Time.H"

namespace meltTrack
{

namespace
{

constexpr const char* recordName = "meltTrackRecord";
constexpr const char* freeSurfaceKey = "freeSurface";

Foam::IOobject recordFile(const Foam::fvMesh& mesh, Foam::IOobjectOption options)
{
    return {recordName, mesh.time().timeName(), "uniform", mesh, options};
}

std::optional<Foam::dictionary> findRecord(const Foam::fvMesh& mesh)
{
    Foam::IOobject file = recordFile(
        mesh, {Foam::IOobject::MUST_READ, Foam::IOobject::NO_WRITE, Foam::IOobject::NO_REGISTER});
    if (const auto* running = mesh.cfindObject<Foam::IOdictionary>(file.name()))
    {
        return Foam::dictionary(*running);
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

double exactIn(const Foam::dictionary& record, const char* key)
{
    const Foam::token value = record.lookup(key).front();
    return value.isNumber() ? value.number() : Foam::readScalar(value.stringToken());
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
    if (record && !agree(listIn(*record, "beams"), progressOf(process, RunRecord::pathTime(mesh))))
    {
        fail("cannot restart at t = {:g} s: with the present path and speed, the beam is not where "
             "it was then. Undo that change, or start from time 0",
             mesh.time().value());
    }
    return RunRecord::findEnergy(mesh).value_or(EnergyTotals{});
}

} // namespace

RunRecord::RunRecord(const Foam::fvMesh& mesh, Conduction& solver)
    : RunRecord(mesh, solver.matter().part().process(),
                checkedStart(mesh, solver.matter().part().process()))
{
    solver_ = &solver;
    recorders_ = {std::bind_front(&Conduction::matter, solver_),
                  std::bind_front(&Conduction::recordCooling, solver_),
                  std::bind_front(&Conduction::recordSolidification, solver_)};
    update();
}

RunRecord::RunRecord(const Foam::fvMesh& mesh, const Process& process, Recorders recorders)
    : RunRecord(mesh, process, checkedStart(mesh, process))
{
    recorders_ = std::move(recorders);
    set(freeSurfaceKey, Foam::Switch(true));
}

RunRecord::RunRecord(const Foam::fvMesh& mesh, const Process& process, const EnergyTotals& atStart)
    : IOdictionary(recordFile(mesh, {Foam::IOobject::NO_READ, Foam::IOobject::AUTO_WRITE})),
      process_(&process),
      atStart_(atStart)
{
    set("settings", settingsOf(process));
    set("solidus", process.material->solidus()); // for meltRender
}

void RunRecord::update()
{
    const EnergyTotals sinceStart = solver_->energy();
    update({atStart_.absorbed + sinceStart.absorbed, atStart_.lost + sinceStart.lost,
            atStart_.stored + sinceStart.stored},
           solver_->pathTime());
}

void RunRecord::update(const EnergyTotals& energy, double pathTime)
{
    setExact("absorbed", energy.absorbed);
    setExact("lost", energy.lost);
    setExact("stored", energy.stored);
    setExact("pathTime", pathTime);
    set("beams", progressOf(*process_, pathTime));
}

void RunRecord::setExact(const std::string& key, double value)
{
    set(Foam::word(key), Foam::string(fmt::format("{}", value)));
}

void RunRecord::setList(const std::string& key, const std::vector<double>& values)
{
    Foam::stringList texts(static_cast<Foam::label>(values.size()));
    std::ranges::transform(values, texts.begin(),
                           [](double value) { return fmt::format("{}", value); });
    set(Foam::word(key), texts);
}

double RunRecord::exact(const Foam::fvMesh& mesh, const std::string& key)
{
    return exactIn(findRecord(mesh).value_or(Foam::dictionary()), key.c_str());
}

std::vector<double> RunRecord::list(const Foam::fvMesh& mesh, const std::string& key)
{
    const auto texts = findRecord(mesh)
                           .value_or(Foam::dictionary())
                           .getOrDefault(Foam::word(key), Foam::stringList());
    std::vector<double> values(texts.size());
    std::ranges::transform(texts, values.begin(),
                           [](const std::string& text) { return Foam::readScalar(text); });
    return values;
}

bool RunRecord::hasFreeSurface(const Foam::fvMesh& mesh)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    return record && record->found(freeSurfaceKey);
}

Conduction* RunRecord::findSolver(const Foam::fvMesh& mesh)
{
    const auto* running = mesh.cfindObject<RunRecord>(recordName);
    return running != nullptr ? running->solver_ : nullptr;
}

const Recorders* RunRecord::findRecorders(const Foam::fvMesh& mesh)
{
    const auto* running = mesh.cfindObject<RunRecord>(recordName);
    return running != nullptr ? &running->recorders_ : nullptr;
}

double RunRecord::pathTime(const Foam::fvMesh& mesh)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    return record && record->found("pathTime") ? exactIn(*record, "pathTime") : mesh.time().value();
}

bool RunRecord::endsTheCase(const Foam::Time& runTime)
{
    const Foam::instantList times = runTime.times();
    return !times.empty() &&
           Foam::isFile(runTime.path() / times.back().name() / "uniform" / recordName);
}

std::optional<EnergyTotals> RunRecord::findEnergy(const Foam::fvMesh& mesh)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    if (!record)
    {
        return std::nullopt;
    }
    return EnergyTotals{exactIn(*record, "absorbed"), exactIn(*record, "lost"),
                        exactIn(*record, "stored")};
}

bool RunRecord::hasOtherSettings(const Foam::fvMesh& mesh, const Process& process)
{
    const std::optional<Foam::dictionary> record = findRecord(mesh);
    return record && (record->found(freeSurfaceKey) ||
                      !agree(listIn(*record, "settings"), settingsOf(process)));
}

} // namespace meltTrack
