// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/thermalLabels/thermalLabels.H"

#include "io/Error.hpp"
#include "meltCase/EarlierResults.H"
#include "meltCase/Failure.H"
#include "thermal/CaseRecord.hpp"

#include "addToRunTimeSelectionTable.H"

#include <nlohmann/json.hpp>

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(thermalLabels, 0);
addToRunTimeSelectionTable(functionObject, thermalLabels, dictionary);

namespace
{

constexpr int mostInOneStep = 1000;

// A solver at its start has read and checked the initial state already.
Json checkedRecord(const fvMesh& mesh)
{
    const Conduction* solver = RunRecord::findSolver(mesh);
    if (solver != nullptr && solver->time() == 0)
    {
        const scalarField& cells = mesh.lookupObject<volScalarField>("T").primitiveField();
        return recordCase(propertiesOf(mesh).json(), solver->matter().part().domain(),
                          std::array{gMin(cells), gMax(cells)});
    }
    const InitialState initial = readInitialState(mesh);
    checkedPart(initial.domain, processOf(mesh), mesh.time());
    return readCaseRecord(mesh, initial);
}

} // namespace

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
    if (entries.has("samples"))
    {
        samples_ = entries.integerOr("samples", mostInOneStep, 1, 10'000'000);
    }
    sampler_ = CellSampler(entries.integerOr("seed", 0, 0, 2'000'000'000));
    process_ = processOf(mesh_);
    if (process_.sources.empty())
    {
        return;
    }
    const Json record = checkedRecord(mesh_);

    const Path file = outputFolder(time_, name()) / time_.timeName().c_str() / "labels.csv";
    makeRoom(time_, std::filesystem::exists(file) ? std::vector{file} : std::vector<Path>{}, false);
    if (UPstream::master())
    {
        writer_ = std::make_unique<LabelWriter>(file, record);
    }
}

// Short time steps share their draws, or labels would cost more than the steps themselves.
int thermalLabels::drawsNow()
{
    constexpr double inWholeRun = 40'000;
    const double span = time_.value() - std::exchange(lastDrawn_, time_.value());
    const double share =
        std::round(inWholeRun * span / std::max(time_.endTime().value(), time_.value()));
    return samples_.value_or(static_cast<int>(std::clamp(share, 1.0, 1.0 * mostInOneStep)));
}

bool thermalLabels::write()
{
    orExit(
        [&]
        {
            const std::optional<Snapshot> field = currentField(mesh_, "T");
            if (process_.sources.empty() || !field || time_.value() == 0)
            {
                return;
            }
            const std::vector<Label> labels =
                drawLabels(Part(gridOf(mesh_).domain(), process_), RunRecord::pathTime(mesh_),
                           *field, drawsNow(), sampler_);
            if (writer_)
            {
                writer_->add(labels);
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
