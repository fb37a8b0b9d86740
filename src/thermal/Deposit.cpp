// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Deposit.hpp"

#include "thermal/BeadCut.hpp"

#include <cmath>
#include <ranges>

namespace meltTrack
{

Deposit::Deposit(const Part& part, double time) : part_(&part)
{
    const Source* source = part.process().depositor();
    if (source == nullptr || !source->bead)
    {
        return;
    }
    feedEnthalpy_ = part.material().enthalpyAt(source->bead->temperature);
    front_ = beadOutline(*source, time).high[0];

    CellBlock candidates = part.grid().cells();
    candidates.begin[vertical] = part.plateLayers() - 1;
    candidates.forEach(
        [&](const Cell& cell)
        {
            const bool isBead = cell[vertical] >= part.plateLayers();
            if (!part.metal(isBead ? cell : neighbour(cell, topSide), source->duration).exists())
            {
                return;
            }
            const Box box = part.grid().box(cell);
            const double length = std::abs(source->direction[0]) * box.width(0) +
                                  std::abs(source->direction[1]) * box.width(1);
            // A cell's terms change while the front crosses it or a neighbour.
            frontMargin_ = std::max(frontMargin_, 1.51 * length);
            members_.push_back({.cell = cell,
                                .index = part.grid().cells().index(cell),
                                .along = source->toTrack(box.centre())[0],
                                .isBead = isBead});
            refresh(members_.back(), time);
        });
    std::ranges::stable_sort(members_, {}, &Member::along);
}

void Deposit::refresh(Member& member, double time) const
{
    const CellBalance terms = part_->balance(member.cell, time);
    member.volume = terms.metal.volume;
    member.isFull = terms.metal.isFull();
    member.loss = terms.loss;
    member.links.clear();
    for (int side = 0; side < sideCount && member.isBead; ++side)
    {
        const CellBalance::Link& link = terms.links[side];
        // Equal cells share their faces out by side; the bottom one goes to the upper cell.
        const double difference = link.fill - terms.metal.fill;
        const bool isEqual = std::abs(difference) < 1e-9;
        if (link.conductance > 0 && (isEqual ? signOf(side) < 0 : difference > 0))
        {
            member.links.push_back({part_->grid().cells().index(neighbour(member.cell, side)),
                                    link.conductance, link.volume, !isEqual});
        }
    }
}

std::vector<std::size_t> Deposit::coveredPlateCells() const
{
    std::vector<std::size_t> cells;
    for (const Member& member : members_)
    {
        if (!member.isBead)
        {
            cells.push_back(member.index);
        }
    }
    std::ranges::sort(cells);
    return cells;
}

double Deposit::fillWithFeedstock(std::span<double> enthalpy) const
{
    double volume = 0;
    for (const Member& member : members_)
    {
        if (member.isBead && member.volume > 0)
        {
            enthalpy[member.index] = feedEnthalpy_;
            volume += member.volume;
        }
    }
    return volume;
}

double Deposit::grow(double time, std::span<double> enthalpy, std::span<double> potential)
{
    if (members_.empty())
    {
        return 0;
    }
    const double lastFront = front_;
    front_ = beadOutline(*part_->process().depositor(), time).high[0];
    double added = 0;
    for (Member& member : members_)
    {
        member.enthalpyBeforeStep = enthalpy[member.index];
        if (front_ == lastFront || member.along < lastFront - frontMargin_ ||
            member.along > front_ + frontMargin_)
        {
            continue;
        }
        const double lastVolume = member.volume;
        refresh(member, time);
        if (member.volume == lastVolume)
        {
            continue;
        }
        if (lastVolume == 0)
        {
            member.enthalpyBeforeStep = feedEnthalpy_;
            potential[member.index] = part_->material().potential(feedEnthalpy_);
        }
        enthalpy[member.index] =
            std::lerp(feedEnthalpy_, member.enthalpyBeforeStep, lastVolume / member.volume);
        added += member.volume - lastVolume;
    }
    return added;
}

double Deposit::applyLosses(double step, std::span<double> enthalpy,
                            std::span<const double> potential) const
{
    double lost = 0;
    for (const Member& member : members_)
    {
        if (member.loss.any())
        {
            const double energy = step * member.loss(part_->material(), member.enthalpyBeforeStep,
                                                     potential[member.index]);
            enthalpy[member.index] -= energy / member.volume;
            lost += energy;
        }
    }
    return lost;
}

// The energy for each unit of difference in u. The cap keeps a part-filled neighbour stable.
double Deposit::exchange(const Link& link, double step) const
{
    return std::min(step * link.conductance,
                    link.otherVolume / (2 * part_->material().maxDiffusivity()));
}

void Deposit::conduct(double step, std::span<double> enthalpy,
                      std::span<const double> potential) const
{
    for (const Member& member : members_)
    {
        for (const Link& link : member.links)
        {
            if (!link.isImplicit)
            {
                const double energy =
                    (member.isFull ? step * link.conductance : exchange(link, step)) *
                    (potential[link.other] - potential[member.index]);
                enthalpy[member.index] += energy / member.volume;
                enthalpy[link.other] -= energy / link.otherVolume;
            }
        }
    }
    for (const Member& member : members_)
    {
        if (!member.isFull && member.volume > 0)
        {
            conductImplicitly(member, step, enthalpy, potential);
        }
    }
}

// A part-filled cell exchanges heat at its potential at the step's end, however small it is.
void Deposit::conductImplicitly(const Member& member, double step, std::span<double> enthalpy,
                                std::span<const double> potential) const
{
    auto links = member.links | std::views::filter(&Link::isImplicit);

    // With the largest diffusivity the estimate never lets the cell overshoot its neighbours.
    double weight = member.volume / part_->material().maxDiffusivity();
    double sum = weight * potential[member.index] +
                 member.volume * (enthalpy[member.index] - member.enthalpyBeforeStep);
    for (const Link& link : links)
    {
        weight += exchange(link, step);
        sum += exchange(link, step) * potential[link.other];
    }
    const double endPotential = sum / weight;
    for (const Link& link : links)
    {
        const double energy = exchange(link, step) * (potential[link.other] - endPotential);
        enthalpy[member.index] += energy / member.volume;
        enthalpy[link.other] -= energy / link.otherVolume;
    }
}

double Deposit::beadHeat(std::span<const double> enthalpy, double zeroEnthalpy) const
{
    double heat = 0;
    for (const Member& member : members_)
    {
        heat += member.isBead ? member.volume * (enthalpy[member.index] - zeroEnthalpy) : 0;
    }
    return heat;
}

void Deposit::updatePotential(std::span<const double> enthalpy, std::span<double> potential) const
{
    for (const Member& member : members_)
    {
        if (member.isBead)
        {
            potential[member.index] = part_->material().potential(enthalpy[member.index]);
        }
    }
}

} // namespace meltTrack
