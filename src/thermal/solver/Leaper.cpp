// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Leaper.hpp"

#include <utility>

namespace meltTrack
{

void Leaper::prepare(const Schedule& schedule)
{
    inflows_.clear();
    for (const Schedule::Seam& seam : schedule.work(leaping).seams)
    {
        if (seam.sign < 0 && (inflows_.empty() || inflows_.back().tile != seam.tile))
        {
            inflows_.push_back({seam.tile, {}});
            std::copy_n(&matter_->enthalpy[firstSlot(seam.tile)], tileSize,
                        inflows_.back().heat.begin());
        }
    }
}

double Leaper::takeStage(const Schedule::Work& work, double share, double duration)
{
    double lost = 0;
    for (const int tile : work.tiles)
    {
        lost += stencil_->conduct(tile, share * duration);
    }
    for (const auto& [tile, other, side, sign] : work.seams)
    {
        stencil_->conductFrom(tile, other, side, sign * share * duration);
    }
    for (const Inflow& inflow : inflows_)
    {
        double* const enthalpy = &matter_->enthalpy[firstSlot(inflow.tile)];
        for (int i = 0; i < tileSize; ++i)
        {
            enthalpy[i] += share * inflow.heat[i];
        }
    }
    return lost;
}

double Leaper::leap(const Schedule& schedule, double duration)
{
    if (!schedule.hasLeaps())
    {
        return 0;
    }
    const Schedule::Work& work = schedule.work(leaping);
    for (Inflow& inflow : inflows_)
    {
        double* const enthalpy = &matter_->enthalpy[firstSlot(inflow.tile)];
        for (int i = 0; i < tileSize; ++i)
        {
            const double atStart = inflow.heat[i];
            inflow.heat[i] = std::exchange(enthalpy[i], atStart) - atStart;
        }
    }
    const std::vector<double>& shares = schedule.leap().shares;
    double lost = takeStage(work, shares.front(), duration);
    firstPotentials_.resize(std::max(firstPotentials_.size(), work.tiles.size()));
    for (std::size_t stage = 1; stage < shares.size(); ++stage)
    {
        for (std::size_t i = 0; i < work.tiles.size(); ++i)
        {
            if (stage == 1)
            {
                std::copy_n(&matter_->potential[firstSlot(work.tiles[i])], tileSize,
                            firstPotentials_[i].begin());
            }
            conversions_->convert(work.tiles[i]);
        }
        halo_->exchange(matter_->potential, leaping, leaping);
        lost += takeStage(work, shares[stage], duration);
    }
    for (std::size_t i = 0; i < work.tiles.size(); ++i)
    {
        std::ranges::copy(firstPotentials_[i], &matter_->potential[firstSlot(work.tiles[i])]);
    }
    return lost;
}

} // namespace meltTrack
