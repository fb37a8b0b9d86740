// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Flow.hpp"

#include "io/Error.hpp"

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

// m/s. Metal that moves like its own vapour is beyond an incompressible model.
constexpr double highestSpeed = 1000;

constexpr int stepsBetweenCoolings = 32;

double longestFlowStep(const FlowSetup& setup)
{
    const Liquid& liquid = setup.liquid;
    const double width = setup.cubes.width();

    // Of the shortest capillary wave (Brackbill, Kothe and Zemach, 1992), and of viscosity.
    return std::min(
        std::sqrt(liquid.density * setup.cubes.volume() / (4 * std::numbers::pi * liquid.tension)),
        0.1 * width * width * liquid.density / liquid.viscosity);
}

} // namespace

Flow::Flow(FlowState& state, const Ranks& ranks)
    : state_(&state),
      ranks_(&ranks),
      skin_(state),
      conduction_(state),
      patches_(state),
      momentum_(state),
      transport_(state),
      longestStep_(state.setup->moves ? longestFlowStep(*state.setup) : conduction_.longestStep()),
      ceiling_(state.cubes().cells().end[vertical])
{
    const Cubes& cubes = state.cubes();
    for (const Source& source : state.setup->process().sources)
    {
        longestStep_ = std::min(longestStep_, 0.25 * cubes.width() / std::max(source.speed, 1e-9));
    }
    cubes.reflect(state.fill, cubes.cells(), Cubes::ghostLayers);
    melt_.surroundings = cubes.cells();
    if (state.time == 0)
    {
        state.totals = {.initialHeat = state.heatContent(), .initialMetal = state.metalVolume()};
        state.peak = state.enthalpy;
        cubes.forEach(cubes.cells(), [&](int cell) { state.gas[cell] = 1 - state.fill[cell]; });
    }
}

void Flow::findCeiling()
{
    const Cubes& cubes = state_->cubes();
    CellBlock below = cubes.cells();

    // In one step, metal rises by a cell at most, and a wisp by one more.
    below.end[vertical] = std::min(below.end[vertical], ceiling_ + 2);
    for (bool isEmpty = true; isEmpty && below.count(vertical) > 1;)
    {
        cubes.forEach(below.face(topSide), [&](int cell) { isEmpty &= state_->fill[cell] == 0; });
        below.end[vertical] -= isEmpty ? 1 : 0;
    }
    ceiling_ = below.end[vertical];
}

// Without motion there is no keyhole, and so a source's depth stands in for one.
void Flow::penetrate(const Source& source, const Light::Hit& hit, double step)
{
    const Cubes& cubes = state_->cubes();
    double depth = 0;
    double taken = 0;
    for (int cell = hit.cell; taken < 1; cell -= cubes.stride(vertical))
    {
        const int next = cell - cubes.stride(vertical);
        depth += state_->fill[cell] * cubes.width();
        double within = source.shape->absorbedWithin(depth / source.depth);
        within = cubes.isInside(next) && state_->isWet(next) && within < 1 - 1e-6 ? within : 1;
        state_->enthalpy[cell] +=
            (within - taken) * hit.power * step / (state_->fill[cell] * cubes.volume());
        taken = within;
    }
}

void Flow::shine(double step)
{
    FlowState& state = *state_;
    const std::vector<Source>& sources = state.setup->process().sources;
    for (std::size_t i = 0; i < sources.size(); ++i)
    {
        const Source& source = sources[i];
        const auto follow = [&](const Stroke& stroke)
        {
            const double from = std::max(stroke.startTime, state.time);
            const double to = std::min(stroke.endTime, state.time + step);
            const double power = stroke.power((from + to) / 2) * (to - from) / step;
            if (!(power > 0))
            {
                return;
            }
            const auto turned = source.scan ? source.shape->turnedTo(stroke.heading) : nullptr;
            const Light light = traceBeam(state, i, stroke.position((from + to) / 2), power,
                                          turned ? *turned : *source.shape, ceiling_, *ranks_);
            for (const Light::Hit& hit : light.hits)
            {
                source.depth > 0 && !state.setup->moves
                    ? penetrate(source, hit, step)
                    : void(skin_.patchOf(hit.cell).power += hit.power);
                state.totals.absorbed += hit.power * step;
            }
            state.totals.beam += light.beam * step;
            state.totals.escaped += light.escaped * step;
        };
        source.forEachStroke(state.time, state.time + step, follow);
    }
}

void Flow::takeStep(double step)
{
    FlowState& state = *state_;
    const bool moves = state.setup->moves;
    if (moves)
    {
        transport_.advance(momentum_.faces(), melt_.surroundings, step);
    }
    findCeiling();
    melt_.find(state);
    skin_.cover(melt_);
    shine(step);
    skin_.close(melt_.surroundings);
    heatSkin(state, skin_, step);
    conduction_.advance(step, ceiling_);
    patches_.cool(step);
    if (moves)
    {
        momentum_.advance(melt_, skin_, step);
        removeVapour(state, skin_, step);
    }
    ++steps_;
    ++state.totals.steps;
}

double Flow::lowestLit() const
{
    const Cubes& cubes = state_->cubes();
    double lowest = cubes.cells().end[vertical];
    for (const Skin::Patch& patch : skin_.patches())
    {
        if (patch.power > 0)
        {
            lowest =
                std::min(lowest, cubes.cell(patch.cell)[vertical] + std::min(patch.volume, 1.5));
        }
    }
    return cubes.toMetres(vertical, lowest);
}

double Flow::stableStep() const
{
    const Cubes& cubes = state_->cubes();
    const auto [speed, cell] = momentum_.fastest();
    std::array extremes{speed, -speed};
    ranks_->largest(extremes);
    if (extremes[0] > -extremes[1])
    {
        fail("the ranks disagree at t = {:g} s; they must all run on one kind of processor",
             state_->time);
    }
    if (!(speed < highestSpeed))
    {
        const Cell place = cubes.cell(cell);
        fail("the flow diverged at t = {:g} s: the melt at ({:g} {:g} {:g}) moves at {:.3g} m/s. "
             "Check the power, the radius and the vapour data, or lower flow/courant",
             state_->time, cubes.toMetres(0, place[0]), cubes.toMetres(1, place[1]),
             cubes.toMetres(2, place[2]), speed);
    }
    return std::min(longestStep_, state_->setup->courant * cubes.width() / std::max(speed, 1e-9));
}

void Flow::advanceTo(double time, const std::function<void()>& afterStep)
{
    FlowState& state = *state_;
    double cooledUntil = state.time;
    for (long taken = 1; state.time < time; ++taken)
    {
        // Even steps, since a sliver of one at the end would jolt the pressure.
        const double count = std::ceil((time - state.time) / stableStep() - 1e-9);
        const double step = (time - state.time) / std::max(count, 1.0);
        takeStep(step);
        state.time = count <= 1 ? time : state.time + step;
        if (taken % stepsBetweenCoolings == 0 || count <= 1)
        {
            coolSurfaces(state, state.time - cooledUntil);
            cooledUntil = state.time;
        }
        afterStep();
    }
    stableStep(); // so that a state that has diverged is never written
}

} // namespace meltTrack
