// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/FlowRun.H"

#include "io/Error.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/EarlierResults.H"
#include "meltCase/FoamRanks.H"
#include "meltCase/MeltCase.H"
#include "meltCase/TimeLoop.H"

namespace meltTrack
{

namespace
{

std::optional<TrackShape> resumedTrack(const Foam::fvMesh& mesh, const FlowState& state)
{
    if (!TrackShape::isMeasurable(state.setup->process()))
    {
        return std::nullopt;
    }
    TrackShape track(state);
    if (const std::vector<double> sums = RunRecord::list(mesh, "track");
        sums.size() == track.sums.size())
    {
        track.sums = sums;
    }
    return track;
}

} // namespace

FlowRun::FlowRun(Foam::Time& runTime, const Foam::fvMesh& mesh)
    : runTime_(&runTime),
      fields_(mesh),
      domain_(domainWith(fields_.temperature())),
      part_(checkedPart(domain_, processOf(mesh), runTime)),
      setup_(part_, propertiesOf(mesh)),
      state_(fields_.read(setup_)),
      solver_(state_, foamRanks()),
      track_(resumedTrack(mesh, state_)),
      record_(mesh, part_.process(),
              Recorders{[this]() -> auto& { return history().matter(); },
                        [this](double upper, double lower) -> auto&
                        { return history().recordCooling(upper, lower); },
                        [this]() -> auto& { return history().recordSolidification(); }})
{
    checkTimes(runTime);
    publish();
}

FlowHistory& FlowRun::history()
{
    return history_ ? *history_
                    : history_.emplace(state_, tiledMeshOf(fields_.temperature().mesh()).tiles);
}

void FlowRun::afterStep()
{
    if (track_)
    {
        track_->watch(solver_.lowestLit());
    }

    // Metal cools by a few kelvin in that many.
    constexpr int stepsBetweenLooks = 8;
    if (history_ && (solver_.steps() % stepsBetweenLooks == 0 || state_.time == runTime_->value()))
    {
        history_->watch();
    }
}

void FlowRun::publish()
{
    fields_.update(state_);
    const FlowTotals& totals = state_.totals;
    const double copies = part_.copies();
    record_.update({copies * totals.absorbed, copies * totals.lost,
                    copies * (state_.heatContent() - totals.initialHeat)},
                   state_.time);
    FlowTotals::forEach(totals, [&](const std::string& name, double value)
                        { record_.setExact("mesh." + name, value); });
    if (track_)
    {
        record_.setList("track", track_->sums);
    }
}

void FlowRun::run()
{
    Foam::Info << "Solving " << setup_.cubes.cells().size() << " cells from t = " << state_.time
               << " to " << runTime_->endTime().value() << " s, in steps of up to "
               << solver_.longestStep() << " s" << Foam::endl;
    for (const Source& source : part_.process().sources)
    {
        if (source.keyhole || (setup_.moves && source.depth > 0))
        {
            warn(fmt::format(
                "the {} of {} is meltTrackFoam's stand-in for a cavity, and is left out",
                source.keyhole ? "keyhole" : "depth", source.name));
        }
    }
    stepThrough(
        *runTime_, [&] { return reportStep(*runTime_, part_.process()); },
        [&](const ShowProgress& showProgress)
        {
            solver_.advanceTo(runTime_->value(),
                              [&]
                              {
                                  afterStep();
                                  showProgress(state_.time);
                              });
            publish();
            if (runTime_->writeTime())
            {
                beginWrite(*runTime_);
                writeTime(*runTime_);
            }
        });
    measureTrack();
    report();
}

void FlowRun::measureTrack() const
{
    if (track_ && solver_.steps() > 0 && Foam::UPstream::master())
    {
        const Path folder = Path("postProcessing/track") / runTime_->timeName().c_str();
        Foam::Info << fmt::format("The steady track, as mean and deviation; see {}\n{}",
                                  folder.string(),
                                  writeTrackFiles(caseFolder(*runTime_) / folder, state_, *track_))
                          .c_str();
    }
}

void FlowRun::report() const
{
    const FlowTotals& totals = state_.totals;
    const double toCubicMicrons = 1e18 * part_.copies();
    const double error =
        state_.metalVolume() + totals.evaporated + totals.spatter - totals.initialMetal;
    Foam::Info << fmt::format("Of {:.6g} J from the beams, {:.6g} J were absorbed and {:.6g} J "
                              "escaped\nMetal in um3: {:.4g} evaporated, {:.4g} spatter, {:.2g} "
                              "unaccounted for\nTook {} steps and {} pressure iterations\n",
                              part_.copies() * totals.beam, part_.copies() * totals.absorbed,
                              part_.copies() * totals.escaped, toCubicMicrons * totals.evaporated,
                              toCubicMicrons * totals.spatter, toCubicMicrons * error,
                              solver_.steps(), solver_.pressureIterations())
                      .c_str();
    runTime_->printExecutionTime(Foam::Info);
    if (!part_.process().sources.empty() && isWallTooNear(state_))
    {
        warn("the pool is so near a wall or the floor that their condition shapes it. Leave half "
             "its width beside it, and half its depth below");
    }
    warnIfEndIsUnwritten(*runTime_);
}

} // namespace meltTrack
