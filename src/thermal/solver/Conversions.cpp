// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Conversions.hpp"

#include "thermal/solver/Kernel.hpp"

namespace meltTrack
{

Conversions::Conversions(Matter& matter) : matter_(&matter), groups_(matter.tiles().count())
{
    for (const int tile : matter.tiles().owned())
    {
        regroup(tile);
    }
}

void Conversions::regroup(int tile)
{
    auto& groups = groups_[tile];
    groups.clear();
    for (Slot row = firstSlot(tile); row < firstSlot(tile + 1); row += rowLength)
    {
        const std::span substances(&matter_->substance[row], rowLength);
        const Substance lowest = std::ranges::min(substances);
        if (lowest == Substance::none)
        {
            continue;
        }
        const bool isUniform =
            lowest != Substance::partlyFused &&
            std::ranges::all_of(substances, [&](Substance other)
                                { return other == lowest || other == Substance::none; });
        const Substance substance = isUniform ? lowest : Substance::none;
        if (groups.empty() || groups.back().substance != substance ||
            groups.back().first + groups.back().count != row)
        {
            groups.push_back({row, 0, substance});
        }
        groups.back().count += rowLength;
    }
}

Conversions::Summary Conversions::convertMixed(const Group& group)
{
    Summary summary;
    for (Slot slot = group.first; slot < group.first + group.count; ++slot)
    {
        if (matter_->substance[slot] == Substance::none)
        {
            continue;
        }
        const double next = matter_->potentialFromEnthalpy(slot);
        const double change = std::abs(next - matter_->potential[slot]) *
                              matter_->material(matter_->substance[slot]).maxResistivity();
        matter_->potential[slot] = next;
        summary = {std::max(summary.hottest, matter_->temperature(slot)),
                   std::max(summary.largestChange, change)};
    }
    return summary;
}

Conversions::Summary Conversions::convert(int tile)
{
    Summary whole;
    for (const Group& group : groups_[tile])
    {
        Summary summary;
        if (group.substance == Substance::none)
        {
            summary = convertMixed(group);
        }
        else
        {
            const Material& material = matter_->material(group.substance);
            const auto [highest, change] =
                convertRows(material.potentialTable(), &matter_->enthalpy[group.first],
                            &matter_->potential[group.first], group.count);
            summary = {material.temperature(highest), change * material.maxResistivity()};
        }
        whole = {std::max(whole.hottest, summary.hottest),
                 std::max(whole.largestChange, summary.largestChange)};
    }
    return whole;
}

void Conversions::raisePeaks(int tile)
{
    if (matter_->peak.empty())
    {
        return;
    }
    for (const Group& group : groups_[tile])
    {
        const std::span peaks(&matter_->peak[group.first], group.count);
        std::transform(peaks.begin(), peaks.end(), &matter_->enthalpy[group.first], peaks.begin(),
                       [](double peak, double now) { return std::max(peak, now); });
    }
}

} // namespace meltTrack
