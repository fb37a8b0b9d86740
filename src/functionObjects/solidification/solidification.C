// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/solidification/solidification.H"

#include "io/Error.hpp"
#include "meltCase/EarlierResults.H"
#include "meltCase/Failure.H"

#include "addToRunTimeSelectionTable.H"

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(solidification, 0);
addToRunTimeSelectionTable(functionObject, solidification, dictionary);

namespace
{

// The events since the write before. A restart finds those that led up to it in these files.
constexpr const char* pieceName = "exacaRows.txt";

// In the order of Solidification::Field.
std::array<std::pair<const char*, dimensionSet>, Solidification::fieldCount> fieldFiles()
{
    return {{{"G", dimTemperature / dimLength},
             {"R", dimVelocity},
             {"coolingRate", dimTemperature / dimTime},
             {"remelts", dimless},
             {"meltTime", dimTime}}};
}

} // namespace

solidification::solidification(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict)
{
    orExit([&] { start(dict); });
}

void solidification::start(const dictionary& dict)
{
    const Entries entries = ownEntries(dict, {"exaCa", "spacing"});
    const Recorders* solver = recordersFor(mesh_, name());
    if (solver == nullptr)
    {
        return;
    }
    const Matter& matter = solver->matter();
    const double narrowest = matter.part().grid().narrowestWidth();
    const double spacing = entries.numberOr("spacing", narrowest, meltTrack::Range::positive);
    if (spacing < narrowest / 20)
    {
        entries.reject("spacing", fmt::format("must be at least a twentieth of the narrowest cell, "
                                              "which has {:g} m",
                                              narrowest));
    }
    if (entries.flagOr("exaCa", true))
    {
        rows_ = std::make_unique<ExaCaRows>(matter.part(), matter.tiles(), spacing);
    }
    record_ = &solver->solidification();
    for (int i = 0; i < Solidification::fieldCount && time_.value() > 0; ++i)
    {
        if (const tmp<volScalarField> stored = findField(mesh_, fieldFiles()[i].first))
        {
            record_->fields[i] = onTiles(stored());
        }
    }
}

bool solidification::execute()
{
    if (record_ != nullptr && time_.writeTime())
    {
        orExit(
            [&]
            {
                writeFields();
                writeEvents();
            });
    }
    return true;
}

void solidification::writeFields() const
{
    for (int i = 0; i < Solidification::fieldCount; ++i)
    {
        const auto [file, dimensions] = fieldFiles()[i];
        writeField(mesh_, file, dimensions, [&](Slot slot) { return record_->fields[i][slot]; });
    }
}

void solidification::writeEvents()
{
    if (rows_)
    {
        const std::string rows = rows_->rowsOf(record_->events);
        if (UPstream::master() && !rows.empty())
        {
            AtomicFile piece(outputFolder(time_, name()) / time_.timeName().c_str() / pieceName);
            piece.write(rows);
            piece.commit();
        }
    }
    record_->events.clear();
}

void solidification::joinEvents() const
{
    const Path folder = outputFolder(time_, name());
    AtomicFile whole(folder / time_.timeName().c_str() / "exaca.csv");
    whole.write(exaCaHeader);
    for (const instant& time : timesIn(folder))
    {
        if (const Path piece = folder / time.name().c_str() / pieceName;
            std::filesystem::exists(piece))
        {
            whole.write(readText(piece, 100'000));
        }
    }
    whole.commit();
}

bool solidification::end()
{
    if (rows_)
    {
        orExit(
            [&]
            {
                writeEvents();
                if (UPstream::master())
                {
                    joinEvents();
                }
            });
    }
    return true;
}

} // namespace Foam::functionObjects
