// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Momentum.hpp"

#include "meltFlow/SurfaceForces.hpp"
#include "meltFlow/Upwind.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// Below this share of liquid, the mush is rigid.
constexpr double leastLiquid = 0.02;

// Kozeny and Carman, in kg/(m3 s).
double mushyDrag(const FlowSetup& setup, double liquid)
{
    return 180 * setup.liquid.viscosity / (setup.dendriteSpacing * setup.dendriteSpacing) *
           (1 - liquid) * (1 - liquid) / (liquid * liquid * liquid);
}

// The rate at which advection and viscosity change one component on a face.
double transportRate(const FlowState& state, int cell, int axis)
{
    const Cubes& cubes = state.cubes();
    const double* own = &state.velocity[axis][cell];
    double carried = 0;
    double curvature = 0;
    for (int across = 0; across < 3; ++across)
    {
        const int stride = cubes.stride(across);
        const double* carrier = &state.velocity[across][cell];
        const double low = (carrier[0] + carrier[-cubes.stride(axis)]) / 2;
        const double high = (carrier[stride] + carrier[stride - cubes.stride(axis)]) / 2;
        const double atLow =
            low > 0 ? upwindValue(own - stride, stride) : upwindValue(own, -stride);
        const double atHigh =
            high > 0 ? upwindValue(own, stride) : upwindValue(own + stride, -stride);
        carried += low * (atLow - *own) - high * (atHigh - *own);
        curvature += own[stride] + own[-stride] - 2 * *own;
    }
    const Liquid& liquid = state.setup->liquid;
    return (carried + liquid.viscosity / (liquid.density * cubes.width()) * curvature) /
           cubes.width();
}

} // namespace

Momentum::Momentum(FlowState& state)
    : state_(&state),
      bubbles_(state),
      curvature_(state.cubes(), state.fill),
      numberAt_(state.cubes().field(0)),
      layerAt_(state.cubes().field<std::uint8_t>(0)),
      reflected_(state.cubes().cells())
{
    for (int axis = 0; axis < 3; ++axis)
    {
        state.cubes().forEach(reflected_,
                              [&](int cell)
                              {
                                  if (state.velocity[axis][cell] != 0)
                                  {
                                      faces_[axis].push_back(cell);
                                  }
                              });
    }
    reflectVelocity();
    findFastest();
}

void Momentum::reflectVelocity()
{
    const Cubes& cubes = state_->cubes();
    for (int axis = 0; axis < 3; ++axis)
    {
        cubes.reflect(state_->velocity[axis], reflected_, 2, [&](int side)
                      { return axisOf(side) == axis   ? 0
                               : cubes.isMirror(side) ? 1
                                                      : -1; });
    }
}

void Momentum::findFastest()
{
    fastest_ = {0, 0};
    for (int axis = 0; axis < 3; ++axis)
    {
        for (const int cell : faces_[axis])
        {
            // Written so that a NaN wins.
            if (const double speed = std::abs(state_->velocity[axis][cell]);
                !(speed <= fastest_.first) && !std::isnan(fastest_.first))
            {
                fastest_ = {speed, cell};
            }
        }
    }
}

void Momentum::findLiquid(const Melt& melt, const Skin& skin)
{
    FlowState& state = *state_;
    const std::vector<int> before = std::exchange(cells_, {0});
    for (const int cell : before)
    {
        numberAt_[cell] = 0;
    }
    loads_.assign(1, {});
    for (const int cell : melt.cells)
    {
        const double liquid = state.setup->material().liquidShare(state.temperature(cell));
        if (!state.isWet(cell) || liquid < leastLiquid)
        {
            continue;
        }
        numberAt_[cell] = static_cast<int>(cells_.size());
        cells_.push_back(cell);
        Load& load = loads_.emplace_back(liquid);
        if (const Skin::Patch* patch = skin.find(cell))
        {
            load.recoil = recoilPressure(*state.setup, *patch);
            load.tension = state.setup->liquid.tensionAt(patch->temperature);
            load.acceleration = marangoniAcceleration(state, skin, *patch);
        }
    }
    for (const int cell : before)
    {
        state.pressure[cell] = numberAt_[cell] > 0 ? state.pressure[cell] : 0;
    }
}

// The system is scaled so that its source is the share of a cell that the step would overfill.
void Momentum::addFace(int cell, int axis, double step)
{
    const FlowState& state = *state_;
    const FlowSetup& setup = *state.setup;
    const double width = setup.cubes.width();
    const int lower = cell - setup.cubes.stride(axis);
    const int wet = numberAt_[cell] > 0 ? cell : lower;
    const int other = cell + lower - wet;
    const bool isInner = numberAt_[other] > 0;
    if (!isInner && (state.isWet(other) || setup.cubes.isWall(other)))
    {
        return;
    }
    const Load& own = loads_[numberAt_[wet]];
    const Load& beyond = isInner ? loads_[numberAt_[other]] : own;
    double acceleration =
        transportRate(state, cell, axis) + (own.acceleration[axis] + beyond.acceleration[axis]) / 2;
    if (axis == vertical)
    {
        const double warmth = state.temperature(wet) - setup.liquid.liquidus;
        acceleration -= setup.gravity * (1 - setup.liquid.expansion * warmth);
    }
    const double drag = mushyDrag(setup, (own.liquidShare + beyond.liquidShare) / 2);
    const double damping = 1 / (1 + step * drag / setup.liquid.density);
    Face face{cell, damping * (state.velocity[axis][cell] + step * acceleration), damping, 0};

    const double moved = face.velocity * step / width;
    system_.source[numberAt_[cell]] += moved;
    system_.source[numberAt_[lower]] -= moved;
    if (isInner)
    {
        system_.link(numberAt_[lower], numberAt_[cell], axis, damping);
    }
    else
    {
        // Less liquid than this between a centre and the surface would ring faster than a step.
        constexpr double nearestSurface = 0.3;
        face.mobility /= std::clamp(state.fill[wet] + state.fill[other] - 0.5, nearestSurface, 1.0);
        face.outside = (own.recoil + own.tension * curvature_.between(wet, other) / width +
                        bubbles_.pressureAt(other)) *
                       step * step / (setup.liquid.density * width * width);
        system_.diagonal[numberAt_[wet]] += face.mobility;
        system_.source[numberAt_[wet]] += face.mobility * face.outside;
    }
    solved_[axis].push_back(face);
}

// Overfilled cells push their excess out, and hollows that are too small to be bubbles close.
double Momentum::divergenceDue(int cell) const
{
    const FlowState& state = *state_;
    const double excess = state.fill[cell] - 1;
    bool isNearGas = false;
    if (excess < -1e-3)
    {
        neighbourhood.forEach([&](const Cell& step)
                              { isNearGas |= !state.isWet(cell + state.cubes().offset(step)); });
    }
    constexpr double sharePerStep = 0.05;
    return isNearGas ? 0 : sharePerStep * excess;
}

void Momentum::project(double step)
{
    FlowState& state = *state_;
    const double width = state.cubes().width();
    const double toPascals = state.setup->liquid.density * width * width / (step * step);
    for (int i = 1; i < std::ssize(cells_); ++i)
    {
        // A trace of compressibility gives liquid that is frozen in all round a pressure too.
        system_.diagonal[i] += 1e-6;
        system_.source[i] += divergenceDue(cells_[i]) * loads_[i].liquidShare;
        system_.solution[i] = state.pressure[cells_[i]] / toPascals;
    }
    iterations_ += system_.solve(std::max(1e-3 * fastest_.first * step / width, 1e-7));
    for (int i = 1; i < std::ssize(cells_); ++i)
    {
        state.pressure[cells_[i]] = system_.solution[i] * toPascals;
    }

    for (int axis = 0; axis < 3; ++axis)
    {
        std::vector<double>& velocity = state.velocity[axis];
        for (const int cell : faces_[axis])
        {
            velocity[cell] = 0;
        }
        faces_[axis].clear();
        for (const Face& face : solved_[axis])
        {
            const auto pressureAt = [&](int cell)
            { return numberAt_[cell] > 0 ? system_.solution[numberAt_[cell]] : face.outside; };
            const double fall =
                pressureAt(face.cell - state.cubes().stride(axis)) - pressureAt(face.cell);
            velocity[face.cell] = face.velocity + face.mobility * fall * width / step;
            faces_[axis].push_back(face.cell);
        }
    }
}

// Layer by layer, each face in the gas takes the mean of its neighbours that have a velocity.
void Momentum::extendIntoGas(int axis)
{
    FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    std::vector<int>& faces = faces_[axis];
    const auto isFree = [&](int cell)
    { return !state.isWet(cell) && !state.isFrozen(cell) && !cubes.isWall(cell); };
    for (const int cell : faces)
    {
        layerAt_[cell] = 1;
    }
    std::size_t begin = 0;
    for (std::uint8_t layer = 2; layer <= 3; ++layer)
    {
        const std::size_t end = faces.size();
        for (std::size_t i = begin; i < end; ++i)
        {
            for (int side = 0; side < sideCount; ++side)
            {
                const int cell = cubes.beside(faces[i], side);
                const int lower = cell - cubes.stride(axis);
                if (layerAt_[cell] == 0 && isFree(cell) && isFree(lower) && cubes.isInside(lower))
                {
                    layerAt_[cell] = layer;
                    faces.push_back(cell);
                }
            }
        }
        for (begin = end; const int cell : std::span(faces).subspan(begin))
        {
            double sum = 0;
            int count = 0;
            for (int side = 0; side < sideCount; ++side)
            {
                const int other = cubes.beside(cell, side);
                sum += layerAt_[other] == layer - 1 ? state.velocity[axis][other] : 0;
                count += layerAt_[other] == layer - 1 ? 1 : 0;
            }
            state.velocity[axis][cell] = sum / count;
        }
    }
    for (const int cell : faces)
    {
        layerAt_[cell] = 0;
    }
}

void Momentum::advance(const Melt& melt, const Skin& skin, double step)
{
    bubbles_.update(melt.surroundings);
    curvature_.forget();
    findLiquid(melt, skin);
    system_.reset(cells_.size() - 1);
    for (int axis = 0; axis < 3; ++axis)
    {
        solved_[axis].clear();
        for (const int cell : std::span(cells_).subspan(1))
        {
            addFace(cell, axis, step);
            if (const int upper = cell + state_->cubes().stride(axis); numberAt_[upper] == 0)
            {
                addFace(upper, axis, step);
            }
        }
    }
    project(step);
    for (int axis = 0; axis < 3; ++axis)
    {
        extendIntoGas(axis);
    }

    // The ghosts of the last step's melt must go too.
    reflectVelocity();
    if (reflected_ != melt.surroundings)
    {
        reflected_ = melt.surroundings;
        reflectVelocity();
    }
    findFastest();
}

} // namespace meltTrack
