// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Cooling.hpp"

namespace meltTrack
{

Cooling::Cooling(const Matter& matter, double upper, double lower, double time)
    : duration(matter.tiles().field(0.0)),
      start(duration),
      matter_(&matter),
      limits_{upper, lower},
      lastTime_(time),
      lastTemperature_(matter.tiles().field(0.0F)),
      wasHot_(matter.tiles().count(), true)
{
    for (const int tile : matter.tiles().owned())
    {
        for (Slot slot = firstSlot(tile); slot < firstSlot(tile + 1); ++slot)
        {
            lastTemperature_[slot] = static_cast<float>(matter.temperature(slot));
        }
    }
}

void Cooling::follow(Slot slot, double time)
{
    const auto [upper, lower] = limits_;
    const double before = lastTemperature_[slot];
    const double now = lastTemperature_[slot] = static_cast<float>(matter_->temperature(slot));
    const auto passing = [&](double level)
    { return std::lerp(lastTime_, time, (before - level) / (before - now)); };
    if (now > upper || now == 0) // or the metal has flowed away
    {
        start[slot] = 0;
        return;
    }
    if (before > upper)
    {
        start[slot] = std::max(passing(upper), std::numeric_limits<double>::min());
    }
    if (before > lower && now <= lower && start[slot] > 0)
    {
        duration[slot] = passing(lower) - std::exchange(start[slot], 0);
        finished_.push_back(slot);
    }
}

void Cooling::watch(const std::function<double(int)>& hottestIn, double time)
{
    for (const int tile : matter_->tiles().owned())
    {
        const bool isHot = hottestIn(tile) > limits_[1] - 1;
        for (Slot slot = firstSlot(tile); (isHot || wasHot_[tile]) && slot < firstSlot(tile + 1);
             ++slot)
        {
            follow(slot, time);
        }
        wasHot_[tile] = isHot;
    }
    lastTime_ = time;
}

Cooling::Summary Cooling::summarise()
{
    std::array<double, 2> sums{}; // of the volume, and of that times the duration
    std::array extremes{std::numeric_limits<double>::lowest(), 0.0};
    for (const Slot slot : finished_)
    {
        sums = {sums[0] + matter_->volume[slot], sums[1] + matter_->volume[slot] * duration[slot]};
        extremes = {std::max(extremes[0], -duration[slot]), std::max(extremes[1], duration[slot])};
    }
    finished_.clear();
    matter_->tiles().ranks().sum(sums);
    matter_->tiles().ranks().largest(extremes);
    return sums[0] > 0 ? Summary{sums[1] / sums[0], -extremes[0], extremes[1], sums[0]} : Summary{};
}

} // namespace meltTrack
