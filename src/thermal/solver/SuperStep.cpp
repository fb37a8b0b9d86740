// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/SuperStep.hpp"

#include <cmath>
#include <utility>

namespace meltTrack
{

namespace
{

// The weights of one stage, from equations 16 and 17 of the paper.
struct Stage
{
    Stage(int number, double firstWeight)
    {
        const auto b = [](double j)
        { return j < 2 ? 1.0 / 3 : (j * j + j - 2) / (2 * j * (j + 1)); };
        const double j = number;
        ofLast = (2 * j - 1) / j * b(j) / b(j - 1);
        ofEarlier = (1 - j) / j * b(j) / b(j - 2);
        ofRate = ofLast * firstWeight;
        ofFirstChange = (b(j - 1) - 1) * ofRate;
    }

    // All of the next stage but its own rate.
    double blend(double last, double earlier, double start, double firstChange) const
    {
        return start + ofLast * (last - start) + ofEarlier * (earlier - start) +
               ofFirstChange * firstChange;
    }

    double ofLast;
    double ofEarlier;
    double ofRate;
    double ofFirstChange;
};

} // namespace

SuperStep::SuperStep(Matter& matter, Stencil& stencil, Conversions& conversions, Halo& halo)
    : matter_(&matter),
      stencil_(&stencil),
      conversions_(&conversions),
      halo_(&halo),
      start_(matter.tiles().fieldSize()),
      firstChange_(start_.size()),
      earlier_(start_.size())
{
}

int SuperStep::stagesFor(double multiple)
{
    // An odd count damps the finest ripples best.
    return std::max(3, static_cast<int>(std::ceil((std::sqrt(9 + 16 * multiple) - 1) / 2)) | 1);
}

void SuperStep::convertAll()
{
    for (const int tile : matter_->tiles().owned())
    {
        conversions_->convert(tile);
    }
    halo_->exchange(matter_->potential, 0, 0);
}

double SuperStep::take(double step, int stages, Schedule& schedule)
{
    const std::vector<int>& tiles = matter_->tiles().owned();
    double* const enthalpy = matter_->enthalpy.data();
    const double firstWeight = 4.0 / (stages * stages + stages - 2);

    // The lost energy goes through the same stages as H, so the balance stays exact.
    double lost = 0;
    for (const int tile : tiles)
    {
        const Slot first = firstSlot(tile);
        std::copy_n(enthalpy + first, tileSize, &start_[first]);
        std::copy_n(enthalpy + first, tileSize, &earlier_[first]);
        lost += stencil_->conduct(tile, step * firstWeight / 3);
        for (Slot slot = first; slot < first + tileSize; ++slot)
        {
            firstChange_[slot] = (enthalpy[slot] - start_[slot]) * 3 / firstWeight;
        }
    }
    const double firstLost = lost * 3 / firstWeight;
    double earlierLost = 0;
    for (int number = 2; number <= stages; ++number)
    {
        convertAll();
        const Stage stage(number, firstWeight);
        earlierLost = std::exchange(lost, stage.blend(lost, earlierLost, 0, firstLost));
        for (const int tile : tiles)
        {
            double* __restrict const last = enthalpy + firstSlot(tile);
            double* __restrict const earlier = &earlier_[firstSlot(tile)];
            const double* const start = &start_[firstSlot(tile)];
            const double* const firstChange = &firstChange_[firstSlot(tile)];
            for (int i = 0; i < tileSize; ++i)
            {
                earlier[i] = std::exchange(
                    last[i], stage.blend(last[i], earlier[i], start[i], firstChange[i]));
            }
            lost += stencil_->conduct(tile, step * stage.ofRate);
        }
    }

    // The change is measured from the start's u.
    for (const int tile : tiles)
    {
        const auto swapWithStart = [&]
        {
            std::swap_ranges(enthalpy + firstSlot(tile), enthalpy + firstSlot(tile + 1),
                             &start_[firstSlot(tile)]);
        };
        swapWithStart();
        conversions_->convert(tile);
        swapWithStart();
        schedule.note(tile, conversions_->convert(tile), step);
        conversions_->raisePeaks(tile);
    }
    halo_->exchange(matter_->potential, 0, 0);
    return lost;
}

} // namespace meltTrack
