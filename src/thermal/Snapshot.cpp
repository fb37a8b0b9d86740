// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Snapshot.hpp"

#include "thermal/measure/LineSamples.hpp"

namespace meltTrack
{

namespace
{

// What a parabola through a coarse cell and its neighbours along one axis adds at one of the grid's
// cells within it. Where the metal ends the field is mirrored.
double riseAlong(int axis, const Domain& domain, const CellBlock& window,
                 const std::vector<double>& flat, const Cell& cell)
{
    const CellBlock coarse = domain.meshCell(cell);
    const Box box = domain.grid().box(coarse);
    Samples samples{{box.centre()[axis], flat[window.index(cell)]}};
    for (const int side : {2 * axis, 2 * axis + 1})
    {
        Cell other = cell;
        other[axis] = signOf(side) < 0 ? coarse.begin[axis] - 1 : coarse.end[axis];
        samples.push_back(
            window.contains(other) && flat[window.index(other)] != 0
                ? Sample{domain.grid().box(domain.meshCell(other)).centre()[axis],
                         flat[window.index(other)]}
                : Sample{2 * box.position(side) - samples[0].position, samples[0].value});
    }
    return interpolate(samples, domain.grid().box(cell).centre()[axis]) - samples[0].value;
}

void interpolateInCoarseCells(const Domain& domain, const CellBlock& window,
                              std::vector<double>& values)
{
    const std::vector<double> flat = values;
    window.forEach(
        [&](const Cell& cell)
        {
            const std::size_t i = window.index(cell);
            for (int axis = 0; axis < 3 && flat[i] != 0; ++axis)
            {
                if (domain.meshCell(cell).count(axis) > 1)
                {
                    values[i] += riseAlong(axis, domain, window, flat, cell);
                }
            }
        });
}

} // namespace

Snapshot::Snapshot(const Tiles& tiles, std::function<double(Slot)> valueAt,
                   std::function<double(int)> highestIn)
    : tiles_(&tiles), valueAt_(std::move(valueAt)), highestIn_(std::move(highestIn))
{
    if (!highestIn_)
    {
        highestIn_ = [value = valueAt_](int tile)
        {
            double highest = 0;
            for (Slot slot = firstSlot(tile); slot < firstSlot(tile + 1); ++slot)
            {
                highest = std::max(highest, value(slot));
            }
            return highest;
        };
    }
}

double Snapshot::ownValue(const Cell& cell) const
{
    const Slot slot = tiles_->domain().has(cell) ? tiles_->slotOf(cell) : 0;
    return tiles_->owns(tileOf(slot)) ? valueAt_(slot) : 0;
}

std::vector<double> Snapshot::at(std::span<const Cell> cells) const
{
    std::vector<double> values(cells.size());
    std::ranges::transform(cells, values.begin(), [&](const Cell& cell) { return ownValue(cell); });
    tiles_->ranks().sum(values);
    return values;
}

std::vector<double> Snapshot::window(const CellBlock& block) const
{
    std::vector<double> values;
    values.reserve(block.size());
    const Domain& domain = tiles_->domain();
    Slot slot = 0;
    block.forEach(
        [&](const Cell& cell)
        {
            // Within a row of a tile the slots follow one another.
            const bool follows = slot != 0 && !domain.isRefined() && cell[0] != block.begin[0] &&
                                 cell[0] % rowLength != 0;
            slot = !domain.has(cell) ? 0 : follows ? slot + 1 : tiles_->slotOf(cell);
            values.push_back(tiles_->owns(tileOf(slot)) ? valueAt_(slot) : 0);
        });
    tiles_->ranks().sum(values);
    if (tiles_->domain().isRefined())
    {
        interpolateInCoarseCells(tiles_->domain(), block, values);
    }
    return values;
}

std::vector<CellBlock> Snapshot::windowsAbove(double level) const
{
    std::vector<double> highest(tiles_->count());
    for (const int tile : tiles_->owned())
    {
        highest[tile] = highestIn_(tile);
    }
    tiles_->ranks().largest(highest);
    const auto hottest = std::max_element(highest.begin() + 1, highest.end()) - highest.begin();

    std::vector<CellBlock> windows;
    for (int tile = 1; tile < tiles_->count(); ++tile)
    {
        if (highest[tile] <= level && tile != hottest)
        {
            continue;
        }
        // Four of the tile's own cells on each side.
        const CellBlock& span = (*tiles_)[tile].span;
        CellBlock window =
            span.widened({std::max(4, span.count(0) / 2), std::max(4, span.count(1) / 2),
                          std::max(4, span.count(2))})
                .within(tiles_->domain().grid().cells());
        const auto overlaps = [&](const CellBlock& other) { return !other.within(window).empty(); };
        for (auto other = std::ranges::find_if(windows, overlaps); other != windows.end();
             other = std::ranges::find_if(windows, overlaps))
        {
            window = window.joined(*other);
            windows.erase(other);
        }
        windows.push_back(window);
    }
    return windows;
}

} // namespace meltTrack
