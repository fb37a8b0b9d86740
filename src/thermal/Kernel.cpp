// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Kernel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "thermal/Kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace meltTrack::HWY_NAMESPACE
{
namespace
{

namespace hn = hwy::HWY_NAMESPACE;

void conductRuns(std::span<const Run> runs, const KernelFields& fields, const EvenTable& table,
                 double step)
{
    const hn::CappedTag<double, kernelOverread> d;
    const hn::RebindToSigned<decltype(d)> wideIndices;
    const hn::Rebind<std::int32_t, decltype(d)> indices;
    const std::size_t lanes = hn::Lanes(d);
    const auto dt = hn::Set(d, step);
    const auto scale = hn::Set(d, table.inverseSpacing);
    const auto shift = hn::Set(d, -table.origin * table.inverseSpacing);
    const auto lastInterval = hn::Set(d, table.lastInterval);
    const double* const slope = table.slope.data();
    const double* const intercept = table.intercept.data();
    const std::size_t row = fields.rowStride;
    const std::size_t layer = fields.layerStride;

    const auto potentialOf = [&](auto enthalpy) HWY_ATTR
    {
        const auto interval = hn::DemoteInRangeTo(
            indices, hn::Clamp(hn::MulAdd(enthalpy, scale, shift), hn::Zero(d), lastInterval));
        // Far from the beam all lanes share an interval, and two loads replace two slow gathers.
        const std::int32_t first = hn::GetLane(interval);
        if (hn::AllTrue(indices, hn::Eq(interval, hn::Set(indices, first))))
        {
            return hn::MulAdd(hn::Set(d, slope[first]), enthalpy, hn::Set(d, intercept[first]));
        }
        const auto at = hn::PromoteTo(wideIndices, interval);
        return hn::MulAdd(hn::GatherIndex(d, slope, at), enthalpy,
                          hn::GatherIndex(d, intercept, at));
    };

    for (const Run& run : runs)
    {
        const double* const u = fields.potential + run.first;
        double* const enthalpy = fields.enthalpy + run.first;
        double* const next = fields.nextPotential + run.first;
        const auto [west, east] = run.xWeights;
        const auto south = hn::Set(d, run.crossWeights[0]);
        const auto north = hn::Set(d, run.crossWeights[1]);
        const auto below = hn::Set(d, run.crossWeights[2]);
        const auto above = hn::Set(d, run.crossWeights[3]);
        const std::size_t length = run.length;

        const auto stepped = [&](std::size_t i) HWY_ATTR
        {
            const double* const here = u + i;
            const auto own = hn::LoadU(d, here);
            const auto rise = [&](const double* other) HWY_ATTR
            { return hn::Sub(hn::LoadU(d, other), own); };
            auto rate = hn::Mul(hn::LoadU(d, west + i), rise(here - 1));
            auto crossRate = hn::Mul(below, rise(here - layer));
            rate = hn::MulAdd(hn::LoadU(d, east + i), rise(here + 1), rate);
            crossRate = hn::MulAdd(above, rise(here + layer), crossRate);
            rate = hn::MulAdd(south, rise(here - row), rate);
            crossRate = hn::MulAdd(north, rise(here + row), crossRate);
            return hn::MulAdd(dt, hn::Add(rate, crossRate), hn::LoadU(d, enthalpy + i));
        };

        std::size_t i = 0;
        for (; i + lanes <= length; i += lanes)
        {
            const auto value = stepped(i);
            hn::StoreU(value, d, enthalpy + i);
            hn::StoreU(potentialOf(value), d, next + i);
        }
        if (i < length)
        {
            const auto value = stepped(i);
            hn::StoreN(value, d, enthalpy + i, length - i);
            hn::StoreN(potentialOf(value), d, next + i, length - i);
        }
    }
}

} // namespace
} // namespace meltTrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace meltTrack
{

HWY_EXPORT(conductRuns);

void conduct(std::span<const Run> runs, const KernelFields& fields, const EvenTable& potentialOfH,
             double step)
{
    HWY_DYNAMIC_DISPATCH(conductRuns)(runs, fields, potentialOfH, step);
}

} // namespace meltTrack
#endif
