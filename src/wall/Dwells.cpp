// SPDX-License-Identifier: GPL-3.0-or-later
#include "wall/Dwells.hpp"

#include "io/Error.hpp"
#include "io/Progress.hpp"
#include "thermal/SetupCheck.hpp"
#include "thermal/solver/Conduction.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr double longestDwell = 2 * 3600;

// Seconds. With it, a run that takes other steps finds each pass cool enough too.
constexpr double margin = 0.5;

} // namespace

std::vector<double> findDwells(const Process& process, const TrackMesh& mesh,
                               double initialTemperature)
{
    const Domain domain = mesh.domain();
    const Part part(domain, process);
    checkSetup(part);
    const Tiles tiles(domain, Ranks::alone(), false);
    Conduction solver(part, tiles, {[&](Slot) { return initialTemperature; }});
    const std::vector<InterpassReading>& started = solver.recordPasses();
    const std::vector<Pass>& passes = process.passes;

    Progress progress("Finding the dwells");
    const auto showProgress = [&] { progress.update(solver.pathTime() / passes.back().endTime); };
    while (started.size() < passes.size())
    {
        const double stride = std::max(passes.front().endTime / 4, solver.quietSoFar() / 2);
        solver.advanceTo(solver.time() + stride, showProgress);
        if (solver.isWaiting() && solver.quietSoFar() > longestDwell)
        {
            fail("two hours after pass {}, the wall has not cooled to {:g} K. Raise the interpass "
                 "temperature, or give the plate a way to lose heat: -clamp, or `surface` in the "
                 "case",
                 started.size(), process.interpassTemperature.value_or(0));
        }
    }
    std::vector<double> dwells(passes.size());
    for (std::size_t i = 1; i < dwells.size(); ++i)
    {
        const double waited =
            started[i].time - started[i - 1].time - (passes[i].startTime - passes[i - 1].startTime);
        dwells[i] = waited > 1e-3 ? std::ceil(waited + margin) : 0;
    }
    return dwells;
}

} // namespace meltTrack
