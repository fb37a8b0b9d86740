// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/MeltFunctionObject.H"

#include "io/Error.hpp"

namespace meltTrack
{

namespace
{

constexpr const char* evaluatedAt = "evaluated at ";

} // namespace

Entries ownEntries(const Foam::dictionary& dict, const std::vector<std::string_view>& known)
{
    Entries entries = toEntries(dict, {"type",         "libs",           "enabled",
                                       "log",          "errors",         "region",
                                       "fields",       "useNamePrefix",  "timeStart",
                                       "timeEnd",      "executeControl", "executeInterval",
                                       "writeControl", "writeInterval",  "controlMode",
                                       "triggerStart", "triggerEnd",     "nStepsToStartTimeChange",
                                       "deltaTCoeff",  "writePrecision", "writeToFile",
                                       "updateHeader", "useUserTime"});
    entries.allowOnly(known);
    return entries;
}

void markAsCurrent(Foam::volScalarField& field, bool isCurrent)
{
    field.note() = evaluatedAt + (isCurrent ? field.time().timeName() : "no time");
}

std::optional<Snapshot> currentField(const Foam::fvMesh& mesh, const Foam::word& name)
{
    const Conduction* solver = RunRecord::findSolver(mesh);
    if (solver != nullptr &&
        (name == "T" || (name == peakFieldName && !solver->matter().peak.empty())))
    {
        return name == "T" ? solver->temperature() : solver->peakTemperature();
    }
    const Foam::tmp<Foam::volScalarField> field = findField(mesh, name);
    const Foam::word time = mesh.time().timeName();
    if (!field && mesh.time().value() != 0)
    {
        fail("there is no field {} at time {}{}", name.c_str(), time.c_str(),
             name == peakFieldName ? "; solve with fusionZone or crossSection among the functions"
                                   : "");
    }
    if (!field || (field().note().starts_with(evaluatedAt) && field().note() != evaluatedAt + time))
    {
        return std::nullopt;
    }
    return Snapshot(tiledMeshOf(mesh).tiles,
                    [values = std::make_shared<TiledField<double>>(onTiles(field()))](Slot slot)
                    { return (*values)[slot]; });
}

Part currentPart(const Foam::fvMesh& mesh, const Process& process)
{
    const Part part(gridOf(mesh).domain(), process);
    const Foam::tmp<Foam::volScalarField> fill =
        RunRecord::hasFreeSurface(mesh) ? findField(mesh, metalFieldName) : nullptr;
    return fill ? part.withFreeSurface(onGrid(fill())) : part;
}

void askForPeaks(const Foam::fvMesh& mesh)
{
    Conduction* solver = RunRecord::findSolver(mesh);
    if (solver == nullptr || !solver->matter().peak.empty())
    {
        return;
    }
    if (solver->pathTime() > 0)
    {
        fail("peak temperatures were not recorded up to t = {:g} s, so fusionZone and crossSection "
             "need a run from time 0",
             solver->time());
    }
    solver->recordPeaks();
}

double readHeatAffected(const Entries& entries, const Material& material)
{
    const double edge = entries.numberOr("heatAffected", 0.7 * material.solidus(), Range::kelvin);
    if (edge >= material.solidus())
    {
        entries.reject("heatAffected",
                       fmt::format("must lie below the solidus, {:g} K", material.solidus()));
    }
    return edge;
}

const Recorders* recordersFor(const Foam::fvMesh& mesh, const Foam::word& function)
{
    const Recorders* solver = RunRecord::findRecorders(mesh);
    if (solver == nullptr && !Foam::functionObject::postProcess)
    {
        fail("the function object {} works in meltTrackFoam and meltFlowFoam only",
             function.c_str());
    }
    if (solver == nullptr)
    {
        Foam::Info << function << " records within the solver's steps, so postProcess leaves it out"
                   << Foam::endl;
    }
    return solver;
}

Path outputFolder(const Foam::Time& runTime, const Foam::word& name)
{
    return caseFolder(runTime) / Foam::functionObject::outputPrefix.c_str() / name.c_str();
}

TimeTable::TimeTable(const Foam::fvMesh& mesh, const Foam::word& name, const Foam::word& file,
                     const Foam::dictionary& dict, std::string title,
                     std::vector<std::string> columns)
    : writeFile(mesh, name, file, dict), title_(std::move(title)), columns_(std::move(columns))
{
}

void TimeTable::addRow(const std::vector<double>& values, std::optional<double> time)
{
    if (!Foam::UPstream::master())
    {
        return;
    }
    Foam::Ostream& stream = file();
    if (!std::exchange(writtenHeader_, true))
    {
        writeHeader(stream, title_);
        writeCommented(stream, "Time");
        for (const std::string& column : columns_)
        {
            writeTabbed(stream, column);
        }
        stream << Foam::nl;
    }
    time ? void(stream << *time) : writeCurrentTime(stream);
    for (const double value : values)
    {
        stream << Foam::tab << value;
    }
    stream << Foam::endl;
}

} // namespace meltTrack
