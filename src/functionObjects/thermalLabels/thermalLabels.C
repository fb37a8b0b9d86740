// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/thermalLabels/thermalLabels.H"

#include "io/Error.hpp"
#include "meltCase/EarlierResults.H"
#include "meltCase/Failure.H"
#include "thermal/SetupCheck.hpp"

#include "addToRunTimeSelectionTable.H"

#include <nlohmann/json.hpp>

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(thermalLabels, 0);
addToRunTimeSelectionTable(functionObject, thermalLabels, dictionary);

thermalLabels::thermalLabels(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict)
{
    orExit([&] { start(dict); });
}

// postProcess does not always call end().
thermalLabels::~thermalLabels()
{
    end();
}

void thermalLabels::start(const dictionary& dict)
{
    const Entries entries = ownEntries(dict, {"samples", "seed"});
    samples_ = entries.integerOr("samples", 1000, 1, 10'000'000);
    sampler_ = CellSampler(entries.integerOr("seed", 0, 0, 2'000'000'000));
    process_ = processOf(mesh_);
    if (process_.sources.empty())
    {
        return;
    }
    const CaseState initial = readInitialState(mesh_);
    inContext(propertiesFile(time_).string(), [&] { checkSetup(Part(initial.domain, process_)); });

    const Path file = caseFolder(time_) / outputPrefix.c_str() / name().c_str() /
                      time_.timeName().c_str() / "labels.csv";
    if (std::filesystem::exists(file))
    {
        makeRoom(time_, {file}, false);
    }
    writer_ = std::make_unique<LabelWriter>(file, readCaseRecord(mesh_, initial));
}

bool thermalLabels::write()
{
    orExit(
        [&]
        {
            const tmp<volScalarField> field = currentField(mesh_, "T");
            if (writer_ && field && time_.value() > 0)
            {
                const MeshGrid& grid = gridOf(mesh_);
                writer_->add(drawLabels(Part(grid.domain(), process_), time_.value(),
                                        grid.inGridOrder(field().primitiveField()), samples_,
                                        sampler_));
            }
        });
    return true;
}

bool thermalLabels::end()
{
    if (writer_)
    {
        orExit([&] { writer_->commit(); });
        writer_.reset();
    }
    return true;
}

} // namespace Foam::functionObjects
