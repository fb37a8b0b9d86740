// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/HeatKernel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "meltFlow/HeatKernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace meltTrack::HWY_NAMESPACE
{
namespace
{

namespace hn = hwy::HWY_NAMESPACE;

void conduct(const HeatRow& row, double rate)
{
    // No wider than the ghost cells on both sides, into which the last vector of a row reads.
    const hn::CappedTag<double, 8> d;
    const auto [enthalpy, peak, potential, fill, length, rowStride, layerStride] = row;
    for (int i = 0; i < length; i += static_cast<int>(hn::Lanes(d)))
    {
        const auto ownFill = hn::LoadU(d, fill + i);
        const auto own = hn::LoadU(d, potential + i);
        const auto through = [&](int offset) HWY_ATTR
        {
            // A sliver's contact is held to its volume, so that it stays stable.
            const auto other = hn::LoadU(d, fill + i + offset);
            const auto contact =
                hn::Min(hn::Max(ownFill, other), hn::Mul(hn::Set(d, 1.5), hn::Min(ownFill, other)));
            return hn::Mul(contact, hn::Sub(hn::LoadU(d, potential + i + offset), own));
        };
        const auto across = [&](int stride) HWY_ATTR
        { return hn::Add(through(-stride), through(stride)); };
        const auto inflow = hn::Add(hn::Add(across(1), across(rowStride)), across(layerStride));
        const auto next =
            hn::MulAdd(inflow, hn::Div(hn::Set(d, rate), hn::Add(ownFill, hn::Set(d, 1e-100))),
                       hn::LoadU(d, enthalpy + i));
        hn::StoreN(next, d, enthalpy + i, length - i);
        hn::StoreN(hn::Max(next, hn::LoadU(d, peak + i)), d, peak + i, length - i);
    }
}

} // namespace
} // namespace meltTrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace meltTrack
{

HWY_EXPORT(conduct);

void conductRow(const HeatRow& row, double rate)
{
    HWY_DYNAMIC_DISPATCH(conduct)(row, rate);
}

} // namespace meltTrack
#endif
