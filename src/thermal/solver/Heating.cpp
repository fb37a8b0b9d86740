// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Heating.hpp"

#include <bit>
#include <utility>

namespace meltTrack
{

namespace
{

// Deeper layers, which would take less of a column's power, leave it to the top one.
constexpr double leastShare = 1e-7;

// A tile that one step warms by more than about a tenth of a kelvin keeps the fastest pace (J/m3).
constexpr double noticeableHeat = 4e5;

} // namespace

Heating::Heating(Matter& matter, const Source& source)
    : matter_(&matter),
      source_(&source),
      shape_(source.shape),
      heading_(source.direction),
      cavity_{source.depth, source.absorptivity, source.radius}
{
}

CellBlock Heating::columnsAround(const Vec3& beam, double reach) const
{
    const Grid& grid = matter_->part().grid();
    const std::vector<double>& z = grid.edges(vertical);
    return grid.cellsIn({{beam[0] - reach, beam[1] - reach, z.front()},
                         {beam[0] + reach, beam[1] + reach, z.back()}});
}

Heating::Column& Heating::cached(const Cell& cell)
{
    return cache_[(cell[1] & (cacheSize_[1] - 1)) * cacheSize_[0] +
                  (cell[0] & (cacheSize_[0] - 1))];
}

void Heating::fill(Column& column, const Cell& cell)
{
    const Part& part = matter_->part();
    const Tiles& tiles = matter_->tiles();
    column = {cell, 0, std::move(column.intakes)};
    column.intakes.clear();
    const CellBlock stack{cell, {cell[0] + 1, cell[1] + 1, part.grid().cells().end[vertical]}};
    if (tiles.ranks().count() > 1 &&
        std::ranges::none_of(tiles.reaching(stack), [&](int tile) { return tiles.owns(tile); }))
    {
        return;
    }

    const std::vector<double>& z = part.grid().edges(vertical);
    const Terraces terraces(part, cell, [&](const CellBlock& at) { return matter_->metal(at); });
    if (terraces != lastTerraces_)
    {
        lastTerraces_ = terraces;
        layerShares_.assign(z.size() - 1, 0);
        double* strongest = layerShares_.data();
        double left = terraces.coveredShare();
        for (std::size_t layer = layerShares_.size(); layer-- > 0 && left > leastShare;)
        {
            layerShares_[layer] = terraces.share(*shape_, cavity_.depth, z[layer], z[layer + 1]);
            left -= layerShares_[layer];
            strongest = layerShares_[layer] > *strongest ? &layerShares_[layer] : strongest;
        }
        *strongest += left;
    }

    for (std::size_t layer = 0; layer < layerShares_.size(); ++layer)
    {
        const double share = layerShares_[layer];
        const Slot slot = share > 0 ? tiles.slotOf({cell[0], cell[1], static_cast<int>(layer)}) : 0;
        if (tiles.owns(tileOf(slot)) && matter_->volume[slot] > 0)
        {
            if (column.intakes.empty() || column.intakes.back().slot != slot)
            {
                column.intakes.push_back({slot, 0});
            }
            column.intakes.back().sharePerVolume += share / matter_->volume[slot];
            column.share += share;
        }
    }
}

// Calls visit(column, share of the beam's power).
template <class Visit>
void Heating::forEachColumn(const Stroke& stroke, double time, const Visit& visit)
{
    if (std::exchange(heading_, stroke.heading) != stroke.heading)
    {
        const auto turned = shape_->turnedTo(heading_);
        shape_ = turned ? turned : shape_;
    }
    const Vec3 beam = stroke.position(time);
    const CellBlock columns =
        columnsAround(beam, shape_->reach() * cavity_.radius).face(bottomSide);
    if (columns.empty())
    {
        return;
    }
    for (int axis = 0; axis < vertical; ++axis)
    {
        edges_[axis].clear();
        for (int i = columns.begin[axis]; i <= columns.end[axis]; ++i)
        {
            edges_[axis].push_back((matter_->part().grid().edges(axis)[i] - beam[axis]) /
                                   cavity_.radius);
        }
        // With room for the beam's travel in a round.
        if (const unsigned needed = columns.count(axis) * 5 / 4;
            std::cmp_less(cacheSize_[axis], needed))
        {
            cacheSize_[axis] = static_cast<int>(std::bit_ceil(needed));
            cache_.assign(static_cast<std::size_t>(cacheSize_[0]) * cacheSize_[1], {});
        }
    }
    planeShares_.resize(columns.size());
    shape_->planeShares(edges_[0], edges_[1], planeShares_);
    const double* planeShare = planeShares_.data();
    columns.forEach(
        [&](const Cell& cell)
        {
            if (const double share = *planeShare++; share != 0)
            {
                Column& column = cached(cell);
                if (column.cell[0] != cell[0] || column.cell[1] != cell[1])
                {
                    fill(column, cell);
                }
                visit(column, share);
            }
        });
}

double Heating::apply(double from, double to)
{
    double absorbed = 0;
    double* const enthalpy = matter_->enthalpy.data();
    source_->forEachStroke(from, to,
                           [&](const Stroke& stroke)
                           {
                               const double switchOn = std::max(from, stroke.startTime);
                               const double switchOff = std::min(to, stroke.endTime);
                               const double middle = (switchOn + switchOff) / 2;
                               const double energy = cavity_.absorptivity * stroke.power(middle) *
                                                     (switchOff - switchOn);
                               offered_ += energy;
                               forEachColumn(stroke, middle,
                                             [&](const Column& column, double share)
                                             {
                                                 const double onColumn = energy * share;
                                                 absorbed += onColumn * column.share;
                                                 for (const Intake& intake : column.intakes)
                                                 {
                                                     enthalpy[intake.slot] +=
                                                         onColumn * intake.sharePerVolume;
                                                 }
                                             });
                           });
    absorbed_ += absorbed;
    return absorbed;
}

void Heating::announce(double from, double to, double step, Schedule& schedule)
{
    // Looks are half a radius apart at most, and wake the tiles between them too.
    const double radius = cavity_.radius;
    const double energy = step * source_->power * cavity_.absorptivity;
    std::optional<Vec3> last;
    const auto look = [&](const Stroke& stroke, double time)
    {
        const Vec3 beam = stroke.position(time);
        if (last && distance(*last, beam) < radius / 4)
        {
            return;
        }
        last = beam;
        for (const int tile :
             matter_->tiles().reaching(columnsAround(beam, (shape_->reach() + 0.5) * radius)))
        {
            schedule.wake(tile);
        }
        forEachColumn(stroke, time,
                      [&](const Column& column, double share)
                      {
                          for (const Intake& intake : column.intakes)
                          {
                              if (energy * share * intake.sharePerVolume > noticeableHeat)
                              {
                                  schedule.hurry(tileOf(intake.slot));
                              }
                          }
                      });
    };
    source_->forEachStroke(from, to,
                           [&](const Stroke& stroke)
                           {
                               const double start = std::max(from, stroke.startTime);
                               const double end = std::min(to, stroke.endTime);
                               const double looks =
                                   1 + std::floor(2 * source_->speed * (end - start) / radius);
                               for (int i = 0; i < looks; ++i)
                               {
                                   look(stroke, std::lerp(start, end, (i + 0.5) / looks));
                               }
                           });
}

void Heating::forget(const CellBlock& block)
{
    block.face(bottomSide)
        .forEach(
            [&](const Cell& cell)
            {
                Column& column = cached(cell);
                if (column.cell[0] == cell[0] && column.cell[1] == cell[1])
                {
                    column.cell[0] = -1;
                }
            });
}

double Heating::isothermDepth(const Vec3& beam, double isotherm, const Snapshot& temperature) const
{
    const Grid& grid = matter_->part().grid();
    const CellBlock window = columnsAround(beam, source_->radius);
    const std::vector<double> field = temperature.window(window);
    double depth = source_->depth;
    window.forEach(
        [&](const Cell& cell)
        {
            const Vec3 centre = grid.box(cell).centre();
            const double hot = field[window.index(cell)];
            if (hot <= isotherm ||
                std::hypot(centre[0] - beam[0], centre[1] - beam[1]) > source_->radius)
            {
                return;
            }
            const Cell below = neighbour(cell, bottomSide);
            const double cold = window.contains(below) ? field[window.index(below)] : 0;
            double lowest = grid.box(cell).low[vertical];
            if (cold > 0 && cold <= isotherm)
            {
                lowest = std::lerp(centre[vertical], grid.box(below).centre()[vertical],
                                   (hot - isotherm) / (hot - cold));
            }
            depth = std::max(depth, beam[vertical] - lowest);
        });
    return depth;
}

void Heating::followKeyhole(double from, double to, const Snapshot& temperature)
{
    const std::optional<Keyhole>& keyhole = source_->keyhole;
    if (!keyhole || source_->nextOn(from) >= to)
    {
        return;
    }
    const double time = std::nextafter(source_->nextOn(from), to);
    const Stroke stroke = source_->stroke(time);
    Cavity cavity{0, 0, source_->radius};
    if (keyhole->isTransient())
    {
        cavity.depth = isothermDepth(stroke.position(time), keyhole->isotherm, temperature);
        const double aspect = cavity.depth / source_->radius;
        cavity.absorptivity = aspect > 1 ? keyhole->absorptivity(aspect) : source_->absorptivity;
    }
    else
    {
        cavity = source_->steadyCavity(stroke.power(time), distance(stroke.from, stroke.to) /
                                                               (stroke.endTime - stroke.startTime));
    }
    if (std::exchange(cavity_, cavity).depth != cavity.depth)
    {
        lastTerraces_ = {};
        layerShares_.clear();
        for (Column& column : cache_)
        {
            column.cell[0] = -1;
        }
    }
}

} // namespace meltTrack
