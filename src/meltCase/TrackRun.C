// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/TrackRun.H"

#include "io/Error.hpp"
#include "io/Progress.hpp"
#include "meltCase/EarlierResults.H"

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
    if (runTime.value() < 0 || !(runTime.deltaTValue() > 0))
    {
        fail("system/controlDict: startTime must not be negative, and deltaT must be above zero");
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

// At least 50 reports in a run, and one for each beam radius travelled. While the beams are off
// the steps grow, and shrink again before the next stroke.
double automaticStep(const Foam::Time& runTime, const Conduction& solver)
{
    const double longest = (runTime.endTime().value() - runTime.startTime().value()) / 50;
    double step = longest;
    for (const Source& source : solver.matter().part().process().sources)
    {
        step = source.speed > 0 ? std::min(step, source.radius / source.speed) : step;
    }
    step = std::clamp(std::min(solver.quietSoFar(), solver.expectedQuiet()) / 2, step, longest);
    return std::min<double>(step, runTime.controlDict().getOrDefault("maxDeltaT", Foam::GREAT));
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
    record_.set("solidus", part_.material().solidus()); // for meltRender
}

void TrackRun::chooseTimeStep()
{
    const Foam::dictionary& controls = runTime_->controlDict();
    const double remaining = runTime_->endTime().value() - runTime_->value();
    if (remaining < 1e-6 * runTime_->deltaTValue())
    {
        return;
    }
    double step = runTime_->isAdjustTimeStep() ? automaticStep(*runTime_, solver_)
                                               : controls.get<Foam::scalar>("deltaT");
    if (writesByTime(*runTime_))
    {
        step = std::min<double>(step, controls.get<Foam::scalar>("writeInterval"));
    }
    runTime_->setDeltaT(step);
    runTime_->setDeltaT(std::min<double>(runTime_->deltaTValue(), remaining), false);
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
    if (!runTime_->write())
    {
        fail("{}: cannot be written", runTime_->timePath().c_str());
    }
    Foam::Info << "Time = " << runTime_->timeName() << " written" << Foam::endl;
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
    Progress progress("Solving");
    const auto showProgress = [&]
    {
        if (Foam::UPstream::master())
        {
            progress.update((solver_.time() - start) / duration);
        }
    };

    // Function objects run within run(), and a write is finished only once they have.
    for (bool isWriting = false;; isWriting = runTime_->writeTime())
    {
        chooseTimeStep();
        const bool goesOn = runTime_->run();
        if (isWriting)
        {
            finishWrite(*runTime_);
        }
        if (!goesOn)
        {
            break;
        }
        ++*runTime_;
        solver_.advanceTo(runTime_->value(), showProgress);
        record_.update();
        if (runTime_->writeTime() || hasFieldReaders())
        {
            updateFields();
        }
        if (runTime_->writeTime())
        {
            write();
        }
    }
    report();
}

void TrackRun::report() const
{
    const auto warn = [](const std::string& text)
    { Foam::Info << "Warning: " << text.c_str() << Foam::nl; };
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
    const bool writesAtAll =
        runTime_->controlDict().getOrDefault<Foam::word>("writeControl", "") != "none";
    if (runTime_->timeIndex() > runTime_->startTimeIndex() && writesAtAll && !runTime_->writeTime())
    {
        warn(fmt::format("the fields at the end were not written, because {} is no write time of "
                         "system/controlDict",
                         runTime_->timeName().c_str()));
    }
}

} // namespace meltTrack
