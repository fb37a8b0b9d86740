// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/TrackShape.hpp"

#include "meltFlow/Bubbles.hpp"
#include "thermal/Snapshot.hpp"
#include "thermal/measure/Zones.hpp"

#include <cmath>

namespace meltTrack
{

bool TrackShape::isMeasurable(const Process& process)
{
    if (process.sources.empty())
    {
        return false;
    }
    const Stroke first = process.sources.front().stroke(0);
    return first.from != first.to &&
           std::min(std::abs(first.heading[0]), std::abs(first.heading[1])) < 1e-6;
}

TrackShape::TrackShape(const FlowState& state)
    : state_(&state),
      stroke_(state.setup->process().sources.front().stroke(0)),
      axis_(std::abs(stroke_.heading[0]) > std::abs(stroke_.heading[1]) ? 0 : 1),
      lastTime_(state.time),
      lastTotals_(state.totals)
{
    sums.resize(sumCount * static_cast<std::size_t>(state.cubes().cells().count(axis_)));
}

void TrackShape::watch(double lowestLit)
{
    const FlowState& state = *state_;
    const double middle = (lastTime_ + state.time) / 2;
    const double place = state.cubes().toCells(axis_, stroke_.position(middle)[axis_]);
    if (middle > stroke_.startTime && middle < stroke_.endTime && place >= 0 &&
        place < state.cubes().cells().count(axis_))
    {
        double* own = &sums[sumCount * static_cast<std::size_t>(place)];
        const double step = state.time - lastTime_;
        own[timeSum] += step;
        own[depthSum] += step * std::max(state.setup->part->plateTop() - lowestLit, 0.0);
        own[beamSum] += state.totals.beam - lastTotals_.beam;
        own[absorbedSum] += state.totals.absorbed - lastTotals_.absorbed;
    }
    if (lastTime_ < stroke_.endTime && state.time >= stroke_.endTime)
    {
        for (int i = 0; i < state.cubes().cells().count(axis_); ++i)
        {
            sums[sumCount * i + moltenAtEnd] = isMolten(i) ? 1 : 0;
        }
    }
    lastTime_ = state.time;
    lastTotals_ = state.totals;
}

CellBlock TrackShape::layerAt(int place) const
{
    CellBlock layer = state_->cubes().cells();
    layer.begin[axis_] = place;
    layer.end[axis_] = place + 1;
    return layer;
}

bool TrackShape::isMolten(int place) const
{
    bool found = false;
    state_->cubes().forEach(layerAt(place), [&](int cell)
                            { found |= state_->isWet(cell) && state_->isMolten(cell); });
    return found;
}

std::vector<double> TrackShape::heights() const
{
    const FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    const int plateLayers = state.setup->part->plateLayers();
    const CellBlock floor = cubes.cells().face(bottomSide);

    // Loose powder and spatter are left out, as if they were brushed off.
    std::vector<bool> isReached = cubes.field(false);
    std::vector<int> reached;
    const auto visit = [&](int cell)
    {
        if (cubes.isInside(cell) && !isReached[cell] && state.isWet(cell) &&
            (state.peak[cell] > state.solidusEnthalpy || cubes.cell(cell)[vertical] < plateLayers))
        {
            isReached[cell] = true;
            reached.push_back(cell);
        }
    };
    cubes.forEach(floor, visit);
    std::vector<double> tops(floor.size(), cubes.toMetres(vertical, 0));
    while (!reached.empty())
    {
        const int cell = reached.back();
        reached.pop_back();
        for (int side = 0; side < sideCount; ++side)
        {
            visit(cubes.beside(cell, side));
        }
        const auto [i, j, k] = cubes.cell(cell);
        const int above = cubes.beside(cell, topSide);
        const bool isFused = state.peak[above] > state.solidusEnthalpy;
        double& top = tops[floor.index({i, j, 0})];
        top = std::max(top, cubes.toMetres(vertical, k + state.fill[cell] +
                                                         (isFused ? state.fill[above] : 0)));
    }
    return tops;
}

void TrackShape::addBead(Station& station, int place, const std::vector<double>& tops) const
{
    const Cubes& cubes = state_->cubes();
    const Part& part = *state_->setup->part;
    layerAt(place)
        .face(bottomSide)
        .forEach(
            [&](const Cell& column)
            {
                const double height = tops[cubes.cells().index(column)] - part.plateTop();
                station.beadWidth += height > cubes.width() / 2 ? part.copies() * cubes.width() : 0;
                if (column[1 - axis_] <= cubes.toCells(1 - axis_, stroke_.from[1 - axis_]) + 1e-3)
                {
                    station.beadHeight = height;
                }
            });
    const auto& powder = part.process().powder;
    const bool standsOnPlate = !powder || station.beadHeight > 0.1 * powder->thickness();
    station.continuity = station.depth > 0 && standsOnPlate ? 1 : 0;
}

std::vector<Station> TrackShape::stations() const
{
    const FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    const Part& part = *state.setup->part;
    const Tiles tiles(part.domain(), Ranks::alone(), false);
    const Snapshot peak(
        tiles,
        [&](Slot slot)
        {
            const std::optional<CellBlock> cell = tiles.cellIn(slot);
            return cell ? part.material().temperature(state.peak[cubes.index(cell->begin)]) : 0;
        });
    const std::vector<double> tops = heights();
    Pockets pockets(state);
    pockets.find(cubes.cells());

    std::vector<Station> found;
    for (int place = 0; place < cubes.cells().count(axis_); ++place)
    {
        const double position = cubes.toMetres(axis_, place + 0.5);
        const Section section =
            measureSection(part, state.time, peak, {axis_, position}, part.material().solidus());
        Station station{.position = (position - stroke_.from[axis_]) * stroke_.heading[axis_],
                        .width = section.width,
                        .depth = section.depth};
        addBead(station, place, tops);
        station.isSolid = !isMolten(place);
        station.isOfLastPool = sums[sumCount * place + moltenAtEnd] > 0;
        if (const double* own = &sums[sumCount * static_cast<std::size_t>(place)]; own[beamSum] > 0)
        {
            station.keyholeDepth = own[depthSum] / own[timeSum];
            station.absorptivity = own[absorbedSum] / own[beamSum];
        }
        double fused = 0;
        cubes.forEach(layerAt(place),
                      [&](int cell)
                      {
                          const bool isPore = pockets.numberAt(cell) >= 0;
                          if (state.peak[cell] > state.solidusEnthalpy)
                          {
                              fused += isPore ? 1 : state.fill[cell];
                              station.porosity += isPore ? std::max(1 - state.fill[cell], 0.0) : 0;
                          }
                      });
        station.porosity /= std::max(fused, 1.0);
        found.push_back(station);
    }
    std::ranges::sort(found, {}, &Station::position);
    return found;
}

} // namespace meltTrack
