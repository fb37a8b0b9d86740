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

Foam::tmp<Foam::volScalarField> currentField(const Foam::fvMesh& mesh, const Foam::word& name)
{
    Foam::tmp<Foam::volScalarField> field = findField(mesh, name);
    const Foam::word time = mesh.time().timeName();
    if (!field && mesh.time().value() != 0)
    {
        fail("there is no field {} at time {}", name.c_str(), time.c_str());
    }
    if (field && field().note().starts_with(evaluatedAt) && field().note() != evaluatedAt + time)
    {
        return nullptr;
    }
    return field;
}

TimeTable::TimeTable(const Foam::fvMesh& mesh, const Foam::word& name, const Foam::word& file,
                     const Foam::dictionary& dict, std::string title,
                     std::vector<std::string> columns)
    : writeFile(mesh, name, file, dict), title_(std::move(title)), columns_(std::move(columns))
{
}

void TimeTable::addRow(const std::vector<double>& values)
{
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
    writeCurrentTime(stream);
    for (const double value : values)
    {
        stream << Foam::tab << value;
    }
    stream << Foam::endl;
}

} // namespace meltTrack
