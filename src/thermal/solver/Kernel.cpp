// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Kernel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "thermal/solver/Kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace meltTrack::HWY_NAMESPACE
{
namespace
{

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, rowLength>;
using Beside = std::array<const double*, sideCount>;

// weight(side, cell, row, layer) gives the weights of the vector of cells that starts there.
template <class Weight>
HWY_INLINE void conductRows(const TileWeights& tile, const Weight& weight, const double* u,
                            const Beside& beside, double* HWY_RESTRICT enthalpy, double step)
{
    const Tag d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto firstLane = hn::FirstN(d, 1);
    const auto lastLane = hn::Not(hn::FirstN(d, lanes - 1));
    const auto dt = hn::Set(d, step);
    const int rows = tile.rows;
    for (int layer = 0; layer < tile.layers; ++layer)
    {
        const int first = layer * layerSize;
        hwy::Prefetch(beside[2] + tileSize + first + layerSize - rowLength);
        hwy::Prefetch(beside[3] + tileSize + first);
        const double* below = layer > 0 ? u + first - layerSize : beside[4] + tileSize - layerSize;
        const double* above = first + layerSize < tileSize ? u + first + layerSize : beside[5];
        for (int row = 0; row < rows; ++row)
        {
            const int inLayer = row * rowLength;
            const int start = first + inLayer;
            const double* south =
                row > 0 ? u + start - rowLength : beside[2] + first + layerSize - rowLength;
            const double* north =
                inLayer + rowLength < layerSize ? u + start + rowLength : beside[3] + first;

            // The tile that comes next is mostly the one above, which follows in memory.
            hwy::Prefetch(enthalpy + tileSize + start);
            hwy::Prefetch(u + tileSize + start);
            hwy::Prefetch(beside[0] + tileSize + start);
            hwy::Prefetch(beside[1] + tileSize + start);
            HWY_UNROLL(8)
            for (int i = 0; i < rowLength; i += lanes)
            {
                const int cell = start + i;
                const auto own = hn::Load(d, u + cell);
                auto west = hn::LoadU(d, u + cell - 1);
                auto east = hn::LoadU(d, u + cell + 1);
                if (i == 0)
                {
                    west = hn::IfThenElse(firstLane, hn::Set(d, beside[0][start + rowLength - 1]),
                                          west);
                }
                if (i + lanes == rowLength)
                {
                    east = hn::IfThenElse(lastLane, hn::Set(d, beside[1][start]), east);
                }
                const auto add = [&](int side, auto other, auto sum) HWY_ATTR
                { return hn::MulAdd(weight(side, cell, row, layer), hn::Sub(other, own), sum); };
                auto rate = add(1, east, add(0, west, hn::Zero(d)));
                auto crossRate = add(2, hn::Load(d, south + i), hn::Zero(d));
                rate = add(3, hn::Load(d, north + i), rate);
                crossRate = add(4, hn::Load(d, below + inLayer + i), crossRate);
                crossRate = add(5, hn::Load(d, above + inLayer + i), crossRate);
                hn::Store(hn::MulAdd(dt, hn::Add(rate, crossRate), hn::Load(d, enthalpy + cell)), d,
                          enthalpy + cell);
            }
        }
    }
}

void conduct(const TileWeights& tile, const double* u, const Beside& beside, double* enthalpy,
             double step)
{
    const Tag d;
    if (const TileWeights::PerCell* perCell = tile.perCell.get())
    {
        conductRows(
            tile, [&](int side, int cell, int, int) HWY_ATTR
            { return hn::LoadU(d, &(*perCell)[side][cell]); }, u, beside, enthalpy, step);
        return;
    }
    const auto alongAxis = [&](int side, int cell, int row, int layer) HWY_ATTR
    {
        const double* weights = tile.alongAxis[side].data();
        return axisOf(side) == 0 ? hn::LoadU(d, weights + (cell & (rowLength - 1)))
                                 : hn::Set(d, weights[axisOf(side) == 1 ? row : layer]);
    };
    conductRows(tile, alongAxis, u, beside, enthalpy, step);
}

#if HWY_MAX_BYTES >= 16 && HWY_TARGET != HWY_SCALAR
// The lines of every second interval, side by side. Such loads are much faster than gathers.
template <class D>
HWY_INLINE hn::Vec<D> alternateLines(D d, const EvenTable::Line* lines,
                                     const std::int32_t* intervals)
{
    if constexpr (hn::MaxLanes(D()) == 2)
    {
        return hn::Load(d, &lines[*intervals].slope);
    }
    else
    {
        const hn::Half<D> half;
        return hn::Combine(d, alternateLines(half, lines, intervals + hn::MaxLanes(half)),
                           alternateLines(half, lines, intervals));
    }
}

HWY_INLINE hn::Vec<Tag> onLines(hn::Vec<Tag> x, const EvenTable::Line* lines,
                                const std::int32_t* intervals)
{
    const Tag d;
    const auto even = alternateLines(d, lines, intervals);
    const auto odd = alternateLines(d, lines, intervals + 1);
    return hn::MulAdd(hn::InterleaveLower(d, even, odd), x, hn::InterleaveUpper(d, even, odd));
}
#else
HWY_INLINE hn::Vec<Tag> onLines(hn::Vec<Tag> x, const EvenTable::Line* lines,
                                const std::int32_t* intervals)
{
    return hn::Set(Tag(), lines[*intervals].slope * hn::GetLane(x) + lines[*intervals].intercept);
}
#endif

Conversion convert(const EvenTable& table, const double* HWY_RESTRICT enthalpy,
                   double* HWY_RESTRICT potential, int count)
{
    const Tag d;
    const hn::Rebind<std::int32_t, Tag> indices;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto scale = hn::Set(d, table.inverseSpacing);
    const auto shift = hn::Set(d, -table.origin * table.inverseSpacing);
    const auto lastInterval = hn::Set(d, table.lastInterval);
    const EvenTable::Line* const lines = table.lines.data();

    HWY_ALIGN std::array<std::int32_t, tileSize> intervals;
    auto highest = hn::LoadU(d, enthalpy);
    for (int i = 0; i < count; i += lanes)
    {
        const auto value = hn::LoadU(d, enthalpy + i);
        const auto place = hn::Clamp(hn::MulAdd(value, scale, shift), hn::Zero(d), lastInterval);
        hn::Store(hn::DemoteInRangeTo(indices, place), indices, &intervals[i]);
        highest = hn::Max(highest, value);
    }
    auto change = hn::Zero(d);
    for (int i = 0; i < count; i += lanes)
    {
        const auto value = hn::LoadU(d, enthalpy + i);
        hwy::Prefetch(enthalpy + tileSize + i);
        hwy::Prefetch(potential + tileSize + i);
        const auto next = onLines(value, lines, &intervals[i]);
        change = hn::Max(change, hn::AbsDiff(next, hn::LoadU(d, potential + i)));
        hn::StoreU(next, d, potential + i);
    }
    return {hn::ReduceMax(d, highest), hn::ReduceMax(d, change)};
}

} // namespace
} // namespace meltTrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace meltTrack
{

HWY_EXPORT(conduct);
HWY_EXPORT(convert);

void conductTile(const TileWeights& weights, const double* potential,
                 const std::array<const double*, sideCount>& beside, double* enthalpy, double step)
{
    HWY_DYNAMIC_DISPATCH(conduct)(weights, potential, beside, enthalpy, step);
}

Conversion convertRows(const EvenTable& potentialOfH, const double* enthalpy, double* potential,
                       int count)
{
    return HWY_DYNAMIC_DISPATCH(convert)(potentialOfH, enthalpy, potential, count);
}

} // namespace meltTrack
#endif
