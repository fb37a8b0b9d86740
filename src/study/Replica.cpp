// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Replica.hpp"

#include "io/Error.hpp"
#include "io/Parallel.hpp"

#include <boost/math/interpolators/makima.hpp>
#include <fmt/ranges.h>

namespace meltTrack
{

namespace
{

using History = boost::math::interpolators::makima<std::vector<double>>;

std::string probeControls(const Experiment& experiment)
{
    std::string points;
    for (const Vec3& point : experiment.points)
    {
        points += fmt::format("({:.10g}) ", fmt::join(point, " "));
    }
    return fmt::format(R"(stopAt endTime;
endTime {:.10g};
adjustTimeStep yes;
maxDeltaT {:.10g};
#remove functions
functions
{{
    measured
    {{
        type probes; libs (sampling); fields (T); interpolationScheme cellPoint;
        includeOutOfBounds true; probeLocations ({});
    }}
}}
)",
                       experiment.endTime, experiment.endTime / 100, points);
}

std::vector<History> readProbes(const Path& caseFolder, const Experiment& experiment)
{
    const Path file = caseFolder / "postProcessing/measured/0/T";
    const Matrix rows = readHistory(file);
    std::vector<History> histories;
    for (std::size_t point = 0; point < experiment.points.size(); ++point)
    {
        std::vector<double> times;
        std::vector<double> values;
        for (const std::vector<double>& row : rows)
        {
            if (row.size() <= point + 1 || !(row[point + 1] >= 0))
            {
                fail("{}: the point ({:g}) lies outside the mesh. Is it in metres?",
                     experiment.where, fmt::join(experiment.points[point], " "));
            }
            times.push_back(row[0]);
            values.push_back(row[point + 1]);
        }
        // The first row stands for the times before it, and the last one for rounding after it.
        times.insert(times.begin(), -times.back());
        times.push_back(2 * times.back());
        values.insert(values.begin(), values.front());
        values.push_back(values.back());
        histories.emplace_back(std::move(times), std::move(values));
    }
    return histories;
}

} // namespace

// Either solved here, which saves starting OpenFOAM hundreds of times, or as a case.
struct Replica::Run
{
    std::size_t experiment;
    double solidus;
    std::optional<SizedTrack> track{};
    std::optional<Trial> trial{};
    SteadyPool pool{.verdict = Verdict::ok};
    std::vector<History> histories{};
};

Replica::Replica(const CalibrationPlan& plan, const Study& study)
    : plan_(&plan),
      study_(&study),
      hasRoughMeshes_(study.options().sizesMeshes && study.solver() == "meltTrackFoam" &&
                      !study.options().keepsFields && !study.options().sbatchOptions &&
                      std::ranges::all_of(plan.experiments, &Experiment::isPool)),
      pools_(plan.experiments.size()),
      meshes_(plan.experiments.size())
{
    std::vector<double> start(plan.unknowns.size());
    std::ranges::transform(plan.unknowns, start.begin(), &Unknown::start);
    for (const Experiment& experiment : plan.experiments)
    {
        const Json changes = plan.changesAt(start, experiment.changes);
        inContext(experiment.where,
                  [&]
                  {
                      if (!experiment.isPool() && experiment.endTime == 0)
                      {
                          fail("all temperatures are at time 0");
                      }
                      return study.options().sizesMeshes && experiment.isPool()
                                 ? study.onSizedMesh(changes)
                                 : study.onOwnMesh(changes);
                  });
    }
}

bool Replica::resize(std::span<const double> shares)
{
    std::vector<std::optional<SizedTrack>> tracks(pools_.size());
    for (std::size_t i = 0; i < tracks.size(); ++i)
    {
        if (const Experiment& experiment = plan_->experiments[i];
            study_->options().sizesMeshes && experiment.isPool())
        {
            tracks[i] = study_->sizedTrack(plan_->changesAt(shares, experiment.changes));
        }
    }
    const std::vector<Sizes> before = pools_;
    onAllCores(tracks.size(),
               [&](int i)
               {
                   if (const std::optional<SizedTrack>& track = tracks[i])
                   {
                       pools_[i] = track->roughPool();
                       meshes_[i] = {track->mesh(pools_[i], study_->options().fineness),
                                     track->mesh(pools_[i], roughFineness)};
                   }
               });
    return !std::ranges::equal(before, pools_, suits);
}

Replica::Run Replica::prepare(std::span<const double> shares, std::size_t experiment) const
{
    const Experiment& wanted = plan_->experiments[experiment];
    const Json changes = plan_->changesAt(shares, wanted.changes);
    Run run{experiment, study_->original().properties().section("material").number("solidus")};
    if (hasRoughMeshes_)
    {
        run.track = study_->sizedTrack(changes);
    }
    else
    {
        run.trial = meshes_[experiment]
                        ? study_->onSizedMesh(changes, pools_[experiment])
                        : study_->onOwnMesh(changes, wanted.isPool() ? "" : probeControls(wanted));
    }
    return run;
}

void Replica::solve(std::vector<Run>& runs, bool isRough)
{
    if (hasRoughMeshes_)
    {
        onAllCores(runs.size(),
                   [&](int i)
                   {
                       Run& run = runs[i];
                       run.pool = run.track.value().solve(
                           meshes_[run.experiment].value()[isRough ? 1 : 0]);
                   });
        return;
    }
    if (!runner_)
    {
        runner_.emplace(study_->original().folder() / "calibration",
                        study_->options().sbatchOptions);
        study_->prepareMesh(*runner_);
    }
    std::vector<Job> jobs(runs.size());
    std::ranges::transform(runs, jobs.begin(),
                           [](const Run& run) { return run.trial.value().job; });
    const std::vector<std::string> faults = runner_->run(jobs);
    for (std::size_t i = 0; i < runs.size(); ++i)
    {
        const Experiment& experiment = plan_->experiments[runs[i].experiment];
        const Path folder = runner_->folderOf(jobs[i]);
        const std::optional<Trial>& trial = runs[i].trial;
        if (!faults[i].empty())
        {
            fail("{}: its case {} failed: {}", experiment.where, folder.string(), faults[i]);
        }
        if (trial && experiment.isPool())
        {
            runs[i].pool = trial->pool(folder);
        }
        runs[i].histories =
            experiment.isPool() ? std::vector<History>() : readProbes(folder, experiment);
    }
}

Matrix Replica::simulate(const Matrix& sets, bool isRough)
{
    const std::size_t count = plan_->experiments.size();
    std::vector<Run> runs;
    runs.reserve(sets.size() * count);
    for (std::size_t i = 0; i < sets.size() * count; ++i)
    {
        runs.push_back(prepare(sets[i / count], i % count));
    }
    solve(runs, isRough);

    Matrix values(sets.size());
    verdicts_.resize(count);
    for (std::size_t set = 0; set < sets.size(); ++set)
    {
        for (const Reading& reading : plan_->readings)
        {
            const Run& run = runs[set * count + reading.experiment];
            const Measured& series = plan_->series[reading.series];
            verdicts_[reading.experiment] = run.pool.verdict;
            if (series.isTemperature())
            {
                values[set].push_back(run.histories[reading.point](reading.time));
                continue;
            }
            values[set].push_back(
                run.pool.verdict == Verdict::unmelted && !series.column.result.starts_with("bead")
                    ? reading.value * std::min(run.pool.peak / run.solidus - 1, 0.0)
                    : run.pool.result(series.column.result));
        }
    }
    return values;
}

} // namespace meltTrack
