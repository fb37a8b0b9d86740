// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/TrackRun.H"

#include "io/Error.hpp"
#include "io/Progress.hpp"
#include "thermal/SetupCheck.hpp"

namespace meltTrack
{

namespace
{

Part checkedPart(const Domain& domain, const Process& process, const Foam::Time& runTime)
{
    const Part part(domain, process);
    inContext(propertiesFile(runTime).string(), [&] { checkSetup(part); });
    if (runTime.value() < 0 || !(runTime.deltaTValue() > 0))
    {
        fail("system/controlDict: startTime must not be negative, and deltaT must be above zero");
    }
    return part;
}

// About 50 reports in a run, and at least one for each beam radius travelled.
double automaticStep(const Foam::Time& runTime, const Process& process)
{
    double step = (runTime.endTime().value() - runTime.startTime().value()) / 50;
    for (const Source& source : process.sources)
    {
        if (source.speed > 0 && runTime.value() < source.duration)
        {
            step = std::min(step, source.radius / source.speed);
        }
    }
    return std::min<double>(step, runTime.controlDict().getOrDefault("maxDeltaT", Foam::GREAT));
}

} // namespace

TrackRun::TrackRun(Foam::Time& runTime, const Foam::fvMesh& mesh)
    : runTime_(&runTime),
      process_(processOf(mesh)),
      temperature_(
          {"T", runTime.timeName(), mesh, Foam::IOobject::MUST_READ, Foam::IOobject::AUTO_WRITE},
          mesh),
      metal_({metalFieldName, runTime.timeName(), mesh, Foam::IOobject::NO_READ,
              Foam::IOobject::AUTO_WRITE},
             mesh, Foam::dimensionedScalar(Foam::dimless, Foam::Zero)),
      start_(readState(temperature_)),
      part_(checkedPart(start_.domain, process_, runTime)),
      solver_(part_, start_.temperature, runTime.value()),
      record_(mesh, process_)
{
    const MeshGrid& grid = gridOf(mesh);
    const std::size_t plateEnd = part_.grid().cells().index({0, 0, part_.plateLayers()});
    const Source* depositor = process_.depositor();
    for (Foam::label cell = 0; cell < mesh.nCells(); ++cell)
    {
        const std::size_t index = grid.gridIndex(cell);
        if (index < plateEnd)
        {
            metal_[cell] = 1;
        }
        else if (depositor != nullptr &&
                 part_.metal(part_.grid().cells().cell(index), depositor->duration).exists())
        {
            beadCells_.push_back(cell);
        }
    }
}

void TrackRun::chooseTimeStep()
{
    const Foam::dictionary& controls = runTime_->controlDict();
    const double remaining = runTime_->endTime().value() - runTime_->value();
    if (remaining < 1e-6 * runTime_->deltaTValue())
    {
        return;
    }
    double step = runTime_->isAdjustTimeStep() ? automaticStep(*runTime_, process_)
                                               : controls.get<Foam::scalar>("deltaT");
    if (writesByTime(*runTime_))
    {
        step = std::min<double>(step, controls.get<Foam::scalar>("writeInterval"));
    }
    runTime_->setDeltaT(step);
    runTime_->setDeltaT(std::min<double>(runTime_->deltaTValue(), remaining), false);
}

void TrackRun::updateFields()
{
    const MeshGrid& grid = gridOf(temperature_.mesh());
    Foam::scalarField& temperature = temperature_.primitiveFieldRef();
    for (Foam::label cell = 0; cell < temperature.size(); ++cell)
    {
        temperature[cell] = solver_.temperature(grid.gridIndex(cell));
    }
    for (const Foam::label cell : beadCells_)
    {
        metal_[cell] =
            part_.metal(part_.grid().cells().cell(grid.gridIndex(cell)), solver_.time()).fill;
    }
    copyCellsToPatches(temperature_);
    copyCellsToPatches(metal_);
    record_.update(solver_.energy());
}

void TrackRun::run()
{
    const double start = runTime_->value();
    const double duration = runTime_->endTime().value() - start;
    Foam::Info << "Solving " << temperature_.size() << " cells from t = " << start << " to "
               << start + duration << " s, in steps of up to " << solver_.longestStep() << " s"
               << Foam::endl;
    Progress progress("Solving");
    for (chooseTimeStep(); runTime_->run(); chooseTimeStep())
    {
        ++*runTime_;
        solver_.advanceTo(runTime_->value(),
                          [&] { progress.update((solver_.time() - start) / duration); });
        updateFields();
        if (runTime_->writeTime())
        {
            if (!runTime_->write())
            {
                fail("{}: cannot be written", runTime_->timePath().c_str());
            }
            Foam::Info << "Time = " << runTime_->timeName() << " written" << Foam::endl;
        }
    }
    report();
}

void TrackRun::report() const
{
    Foam::Info << "Took " << solver_.stepCount() << " steps" << Foam::nl;
    runTime_->printExecutionTime(Foam::Info);
    if (const double share = solver_.beamShareOnMetal(); share < 0.99)
    {
        Foam::Info
            << fmt::format(
                   "Warning: only {:.3g} % of the beam's energy hit the metal. Are the path, "
                   "speed and radius as meant, in metres and seconds?\n",
                   100 * share)
                   .c_str();
    }
    const bool writesAtAll =
        runTime_->controlDict().getOrDefault<Foam::word>("writeControl", "") != "none";
    if (solver_.stepCount() > 0 && writesAtAll && !runTime_->writeTime())
    {
        Foam::Info << "Warning: the fields at the end were not written, because "
                   << runTime_->timeName() << " is no write time of system/controlDict" << Foam::nl;
    }
}

} // namespace meltTrack
