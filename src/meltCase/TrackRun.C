// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/TrackRun.H"

#include "io/Error.hpp"
#include "meltCase/EarlierResults.H"
#include "meltCase/TimeLoop.H"

#include "timeControlFunctionObject.H"

#include <ranges>

namespace meltTrack
{

namespace
{

Start readStart(const Foam::volScalarField& temperature)
{
    const Foam::fvMesh& mesh = temperature.mesh();
    const Foam::Time& runTime = mesh.time();
    checkTimes(runTime);
    if (RunRecord::hasFreeSurface(mesh))
    {
        fail("cannot restart at t = {:g} s, which meltFlowFoam wrote", runTime.value());
    }
    Start start{.temperature = {}, .time = runTime.value(), .pathTime = RunRecord::pathTime(mesh)};
    start.temperature = [values = onTiles(temperature), &temperature](Slot slot)
    {
        if (values[slot] == 0)
        {
            fail("{}: a cell that the present paths fill with metal has no temperature. Undo the "
                 "change to the path or the bead, or start from time 0",
                 temperature.objectPath().c_str());
        }
        return values[slot];
    };
    if (const Foam::tmp<Foam::volScalarField> peak = findField(mesh, peakFieldName))
    {
        start.peakTemperature = [values = onTiles(peak())](Slot slot) { return values[slot]; };
    }
    else if (processOf(mesh).powder && start.time > 0)
    {
        fail("cannot restart at t = {:g} s: the field {} is missing, which tells fused powder from "
             "loose",
             start.time, peakFieldName);
    }
    return start;
}

// While the beams are off the steps grow, and shrink again before the next stroke.
double automaticStep(const Foam::Time& runTime, const Conduction& solver)
{
    return std::clamp(std::min(solver.quietSoFar(), solver.expectedQuiet()) / 2,
                      reportStep(runTime, solver.matter().part().process()),
                      longestReportStep(runTime));
}

} // namespace

TrackRun::TrackRun(Foam::Time& runTime, const Foam::fvMesh& mesh)
    : runTime_(&runTime),
      temperature_(
          {"T", runTime.timeName(), mesh, Foam::IOobject::MUST_READ, Foam::IOobject::AUTO_WRITE},
          mesh),
      metal_({metalFieldName, runTime.timeName(), mesh, Foam::IOobject::NO_READ,
              Foam::IOobject::AUTO_WRITE},
             mesh, Foam::dimensionedScalar(Foam::dimless, Foam::Zero)),
      domain_(domainWith(temperature_)),
      part_(checkedPart(domain_, processOf(mesh), runTime)),
      tiled_(&tiledMeshOf(mesh, part_.process().skipsWork)),
      solver_(part_, tiled_->tiles, readStart(temperature_)),
      record_(mesh, solver_)
{
}

bool TrackRun::hasFieldReaders() const
{
    const Foam::functionObjectList& functions = runTime_->functionObjects();
    const auto readsFields = [&](Foam::label i)
    {
        const auto* timed = dynamic_cast<const Foam::functionObjects::timeControl*>(&functions[i]);
        return dynamic_cast<const SolverReader*>(timed != nullptr ? &timed->filter()
                                                                  : &functions[i]) == nullptr;
    };
    return std::ranges::any_of(std::views::iota(0, functions.size()), readsFields);
}

void TrackRun::updateFields()
{
    const Matter& matter = solver_.matter();
    const auto hasChanged = [&](int tile)
    { return solver_.schedule().hasChangedSince(tile, deliveredRound_); };
    tiled_->courier.deliver([&](Slot slot) { return matter.temperature(slot); },
                            cellsOf(temperature_), hasChanged);
    copyCellsToPatches(temperature_);
    if (deliveredRound_ < 0 || part_.process().powder || part_.process().laysBeads())
    {
        tiled_->courier.deliver([&](Slot slot) { return matter.fill(slot); }, cellsOf(metal_),
                                hasChanged);
        copyCellsToPatches(metal_);
    }
    deliveredRound_ = solver_.schedule().round();
}

void TrackRun::write()
{
    beginWrite(*runTime_);
    const Matter& matter = solver_.matter();
    if (!matter.peak.empty())
    {
        writeField(metal_.mesh(), peakFieldName, Foam::dimTemperature,
                   [&](Slot slot) { return matter.peakTemperature(slot); });
    }
    if (!matter.fused.empty())
    {
        writeField(metal_.mesh(), "alpha.powder", Foam::dimless,
                   [&](Slot slot) { return matter.looseShare(slot); });
    }
    writeTime(*runTime_);
}

void TrackRun::run()
{
    const double start = runTime_->value();
    const double duration = runTime_->endTime().value() - start;
    Foam::Info << "Solving " << Foam::returnReduce(temperature_.size(), Foam::sumOp<Foam::label>())
               << " cells from t = " << start << " to " << start + duration << " s, in steps from "
               << solver_.longestStep() << " s" << Foam::endl;
    for (const Source& source : part_.process().sources)
    {
        if (const std::optional<Bead>& bead = source.bead)
        {
            Foam::Info << fmt::format("The bead of {} is {:.4g} mm wide and {:.4g} mm high\n",
                                      source.name, 1e3 * bead->width, 1e3 * bead->height)
                              .c_str();
        }
    }
    stepThrough(
        *runTime_, [&] { return automaticStep(*runTime_, solver_); },
        [&](const ShowProgress& showProgress)
        {
            solver_.advanceTo(runTime_->value(), [&] { showProgress(solver_.time()); });
            record_.update();
            if (runTime_->writeTime() || hasFieldReaders())
            {
                updateFields();
            }
            if (runTime_->writeTime())
            {
                write();
            }
        });
    report();
}

void TrackRun::report() const
{
    const double updates =
        Foam::returnReduce(1.0 * tileSize * solver_.tileSteps(), Foam::sumOp<double>());
    Foam::Info << fmt::format("Took {:.3g} cell steps\n", updates).c_str();
    runTime_->printExecutionTime(Foam::Info);
    if (const double share = solver_.beamShareOnMetal(); share < 0.99)
    {
        warn(
            fmt::format("only {:.3g} % of the beam's energy hit the metal. Are the path, speed and "
                        "radius as meant, in metres and seconds?",
                        100 * share));
    }
    const std::vector<Pass>& passes = part_.process().passes;
    if (part_.process().interpassTemperature && !passes.empty() &&
        solver_.pathTime() < passes.back().endTime)
    {
        warn(fmt::format("the run ended with {:g} s of the path to go{}",
                         passes.back().endTime - solver_.pathTime(),
                         solver_.isWaiting() ? ", waiting for the interpassTemperature" : ""));
    }
    warnIfEndIsUnwritten(*runTime_);
}

} // namespace meltTrack
