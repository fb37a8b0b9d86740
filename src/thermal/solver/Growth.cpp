// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Growth.hpp"

#include "thermal/solver/CellTerms.hpp"

#include <utility>

namespace meltTrack
{

Growth::Growth(Matter& matter, Stencil& stencil, Conversions& conversions,
               std::span<Heating> heating)
    : matter_(&matter),
      tiles_(&matter.tiles()),
      stencil_(&stencil),
      conversions_(&conversions),
      heating_(heating)
{
}

// Calls visit(block, bead) for the grid's cells that a bead may enter in a span of time.
template <class Visit>
void Growth::forEachFront(double from, double to, const Visit& visit) const
{
    const Part& part = matter_->part();
    CellBlock abovePlate = part.grid().cells();
    abovePlate.begin[vertical] = part.plateLayers();
    for (const Source& source : part.process().sources)
    {
        if (!source.bead)
        {
            continue;
        }
        source.forEachStroke(from, to,
                             [&, &bead = *source.bead](const Stroke& stroke)
                             {
                                 const Sweep sweep = Sweep::of(stroke, bead, source.overhang(), to);
                                 double along =
                                     Sweep::of(stroke, bead, source.overhang(), from).travelled;
                                 along += sweep.slope == 0 ? source.overhang() : 0;
                                 const Box front = sweep.boundsBeyond(
                                     stroke.startTime < from ? along : -source.overhang());
                                 visit(part.grid().cellsIn(front).within(abovePlate), bead);
                             });
    }
}

// Calls visit(slot, cell) once for each of the mesh's cells that reaches into a block.
template <class Visit>
void Growth::forEachHeldCell(const CellBlock& block, const Visit& visit) const
{
    const Domain& domain = tiles_->domain();
    block.forEach(
        [&](const Cell& at)
        {
            if (!domain.has(at))
            {
                return;
            }
            const CellBlock cell = domain.meshCell(at);
            const Slot slot = tiles_->slotOf(at);
            if (tiles_->holds(tileOf(slot)) &&
                (!domain.isRefined() || cell.within(block).begin == at))
            {
                visit(slot, cell);
            }
        });
}

double Growth::fillWithFeedstock()
{
    double energy = 0;
    const Substance substance = matter_->denseFeedstock();
    std::vector<bool> isFilled(matter_->part().process().laysBeads() ? tiles_->fieldSize() : 0);
    forEachFront(0, std::numeric_limits<double>::min(),
                 [&](const CellBlock& block, const Bead& bead)
                 {
                     const double fed = matter_->material(substance).enthalpyAt(bead.temperature);
                     forEachHeldCell(block,
                                     [&](Slot slot, const CellBlock&)
                                     {
                                         if (tiles_->owns(tileOf(slot)) &&
                                             matter_->volume[slot] > 0 && !isFilled[slot])
                                         {
                                             isFilled[slot] = true;
                                             matter_->enthalpy[slot] = fed;
                                             energy += matter_->volume[slot] *
                                                       matter_->excessHeat(substance, fed);
                                         }
                                     });
                 });
    return energy;
}

void Growth::announce(double from, double to, Schedule& schedule) const
{
    // A face's weight may change only while both its cells are in step.
    forEachFront(from, to,
                 [&](const CellBlock& block, const Bead&)
                 {
                     forEachHeldCell(block,
                                     [&](Slot slot, const CellBlock&)
                                     {
                                         schedule.hurry(tileOf(slot));
                                         tiles_->forEachAdjacent(
                                             slot,
                                             [&](Slot other) { schedule.hurry(tileOf(other)); });
                                     });
                 });
}

// A sliver conducts too little to warm its feedstock, and would be hundreds of kelvin too cold. So
// the full cell behind it hands over the share that is withheld. Returns the feedstock's new H.
double Growth::warmFeedstock(Slot slot, const Box& box, const Metal& metal, double added,
                             double fed)
{
    const auto [side, withheld] = bottleneckOf(metal, box, stencil_->largestLoad());
    const Slot donor = tiles_->beside(slot, side);
    if (withheld == 0 || !tiles_->holds(tileOf(donor)) || !matter_->isFull(donor) ||
        matter_->substance[donor] != matter_->substance[slot] ||
        std::ranges::find(changed_, donor) != changed_.end())
    {
        return fed;
    }
    // From u, which the ranks on both sides know.
    const double given = withheld * (matter_->material(matter_->substance[donor])
                                         .enthalpyAtPotential(matter_->potential[donor]) -
                                     fed);
    if (tiles_->owns(tileOf(donor)))
    {
        matter_->enthalpy[donor] -= given * added / matter_->volume[donor];
    }
    return fed + given;
}

double Growth::refill(const CellBlock& block, double temperature)
{
    const Part& part = matter_->part();
    const Substance substance =
        part.process().powder ? Substance::powder : matter_->denseFeedstock();
    const double fed = matter_->material(substance).enthalpyAt(temperature);
    double energy = 0;
    CellBlock reached = block;
    forEachHeldCell(
        block,
        [&](Slot slot, const CellBlock& cell)
        {
            const double before = matter_->volume[slot];
            const Metal metal = matter_->isFull(slot) ? Metal{} : part.metal(cell, matter_->time());
            if (!metal.exists() || metal.volume == before)
            {
                return;
            }
            matter_->setMetal(slot, metal);
            changed_.push_back(slot);
            reached = reached.joined(cell);
            const double added = metal.volume - before;
            const double warmed =
                added > 0 && !metal.isFull()
                    ? warmFeedstock(slot, part.grid().box(cell), metal, added, fed)
                    : fed;
            if (!tiles_->owns(tileOf(slot)))
            {
                return;
            }
            // Where a second bead arrives, the cell's sampled volume may be a little
            // smaller.
            double& enthalpy = matter_->enthalpy[slot];
            energy += added * matter_->excessHeat(substance, added > 0 ? fed : enthalpy);
            enthalpy = std::lerp(warmed, enthalpy, std::min(1.0, before / metal.volume));
            if (before == 0)
            {
                regrouped_.push_back(tileOf(slot));
            }
        });
    for (Heating& beam : heating_)
    {
        beam.forget(reached);
    }
    return energy;
}

void Growth::spreadNews()
{
    stencil_->refreshAround(changed_);
    std::ranges::sort(regrouped_);
    regrouped_.erase(std::ranges::unique(regrouped_).begin(), regrouped_.end());
    for (const int tile : regrouped_)
    {
        conversions_->regroup(tile);
    }
    changed_.clear();
    regrouped_.clear();
}

double Growth::layBeads(double from, double to)
{
    matter_->setTime(to);
    double energy = 0;
    forEachFront(from, to, [&](const CellBlock& block, const Bead& bead)
                 { energy += refill(block, bead.temperature); });
    spreadNews();
    return energy;
}

double Growth::spreadPowder(const Pass& pass)
{
    const Part& part = matter_->part();
    matter_->setTime(std::nextafter(pass.startTime, pass.endTime));
    CellBlock layer = part.grid().cells();
    layer.begin[vertical] = part.grid().nearestPlane(vertical, pass.solidHeight);
    layer.end[vertical] = part.grid().nearestPlane(vertical, pass.height);
    const double energy = refill(layer, part.process().powder->spreadTemperature());
    spreadNews();
    return energy;
}

void Growth::fuse(std::span<const int> tiles)
{
    const Material& loose = matter_->material(Substance::powder);
    const double solidusEnthalpy = loose.enthalpyAt(loose.solidus());
    const auto setFused = [&](Slot slot, double share)
    {
        const Substance next = share < 1 ? Substance::partlyFused : matter_->denseFeedstock();
        matter_->fused[slot] = share;
        if (std::exchange(matter_->substance[slot], next) != next)
        {
            changed_.push_back(slot);
        }
    };
    std::vector<double> news; // rows of slot, share and u
    for (const int tile : tiles)
    {
        for (Slot slot = firstSlot(tile); slot < firstSlot(tile + 1); ++slot)
        {
            const Substance substance = matter_->substance[slot];
            if (matter_->peak[slot] <= solidusEnthalpy ||
                (substance != Substance::powder && substance != Substance::partlyFused))
            {
                continue;
            }
            const double share = loose.liquidShare(loose.temperature(matter_->peak[slot]));
            if (share > matter_->fused[slot])
            {
                setFused(slot, share);
                regrouped_.push_back(tile);
                news.insert(news.end(), {1.0 * slot, share, matter_->potentialFromEnthalpy(slot)});
            }
        }
    }
    news = tiles_->ranks().joined(std::move(news));
    for (std::size_t i = 0; i < news.size(); i += 3)
    {
        if (const auto slot = static_cast<Slot>(news[i]); tiles_->holds(tileOf(slot)))
        {
            setFused(slot, news[i + 1]);
            matter_->potential[slot] = news[i + 2];
        }
    }
    spreadNews();
}

} // namespace meltTrack
