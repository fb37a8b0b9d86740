// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Stepper.hpp"

#include <bit>

namespace meltTrack
{

namespace
{

// What a stage of a long step costs, in plain steps.
constexpr double stageCost = 1.6;

std::vector<Heating> beamsOn(Matter& matter)
{
    std::vector<Heating> heating;
    for (const Source& source : matter.part().process().sources)
    {
        heating.emplace_back(matter, source);
    }
    return heating;
}

void setTemperatures(Matter& matter, const Start& start)
{
    // Most cells start like the one before, which saves the search in the table.
    Slot last = 0;
    double lastTemperature = 0;
    for (const int tile : matter.tiles().owned())
    {
        for (Slot slot = firstSlot(tile); slot < firstSlot(tile + 1); ++slot)
        {
            if (matter.substance[slot] == Substance::none)
            {
                continue;
            }
            const double temperature = start.temperature(slot);
            if (!start.peakTemperature && temperature == lastTemperature &&
                matter.substance[slot] == matter.substance[last])
            {
                matter.enthalpy[slot] = matter.enthalpy[last];
                continue;
            }
            matter.setTemperature(slot, temperature,
                                  start.peakTemperature ? start.peakTemperature(slot) : 0);
            last = slot;
            lastTemperature = temperature;
        }
    }
}

} // namespace

Stepper::Stepper(const Part& part, const Tiles& tiles, const Start& start)
    : matter_(part, tiles, start.pathTime),
      stencil_(matter_),
      conversions_(matter_),
      schedule_(matter_, stencil_),
      halo_(tiles),
      heating_(beamsOn(matter_)),
      growth_(matter_, stencil_, conversions_, heating_),
      leaper_(matter_, stencil_, conversions_, halo_),
      superStep_(matter_, stencil_, conversions_, halo_),
      heatOfTile_(tiles.count())
{
    if (start.peakTemperature)
    {
        matter_.recordPeaks();
    }
    setTemperatures(matter_, start);
    absorbed_ = start.time == 0 ? growth_.fillWithFeedstock() : 0;
    if (part.process().powder)
    {
        growth_.fuse(tiles.owned());
    }
    settleAll();
    initialHeat_ = heatContent() - absorbed_;
}

// After a change that came from no step.
void Stepper::settleAll()
{
    schedule_.hurryAll();
    schedule_.begin(0);
    for (const int tile : matter_.tiles().owned())
    {
        schedule_.note(tile, {conversions_.convert(tile).hottest, 0}, 1);
        conversions_.raisePeaks(tile);
        schedule_.forgetRate(tile);
    }
    halo_.prepare(schedule_.paces());
    halo_.exchange(matter_.potential, 0, 0);
}

void Stepper::spreadPowder(const Pass& pass)
{
    absorbed_ += growth_.spreadPowder(pass);
    settleAll();
}

Solidification& Stepper::recordSolidification()
{
    return solidification_ ? *solidification_ : solidification_.emplace(matter_);
}

void Stepper::planRound(const Stretch& round, int stepCount)
{
    const double step = round.duration / stepCount;
    const bool skips = matter_.part().process().skipsWork;
    schedule_.propose(step, stepCount);
    for (Heating& beam : heating_)
    {
        if (round.pathEnd > round.pathStart)
        {
            beam.followKeyhole(round.pathStart, round.pathEnd, temperature());
            if (skips)
            {
                beam.announce(round.pathStart, round.pathEnd, step, schedule_);
            }
        }
    }
    if (skips && round.pathEnd > round.pathStart)
    {
        growth_.announce(round.pathStart, round.pathEnd, schedule_);
    }
    schedule_.agree();
}

void Stepper::conductDue(int slowest, std::span<const double> steps)
{
    for (int pace = 0; pace <= std::min<int>(slowest, slowestPace); ++pace)
    {
        const Schedule::Work& work = schedule_.work(pace);
        for (const int tile : work.tiles)
        {
            lost_ += stencil_.conduct(tile, steps[pace]);
        }
        for (const auto& [tile, other, side, sign] : work.seams)
        {
            stencil_.conductFrom(tile, other, side, sign * steps[pace]);
        }
        tileSteps_ += std::ssize(work.tiles);
    }
}

void Stepper::convertDue(int slowest, std::span<const double> steps, double endTime,
                         double roundTime)
{
    for (int pace = 0; pace <= slowest && solidification_; ++pace)
    {
        for (const int tile : schedule_.work(pace).tiles)
        {
            if (schedule_.hottest(tile) > solidification_->lowestOfInterest())
            {
                solidification_->watch(tile, endTime, steps[pace]);
            }
        }
    }
    const double fusing = matter_.fused.empty() ? std::numeric_limits<double>::max()
                                                : matter_.material(Substance::powder).solidus();
    for (int pace = 0; pace <= slowest; ++pace)
    {
        for (const int tile : schedule_.work(pace).tiles)
        {
            const Conversions::Summary summary = conversions_.convert(tile);
            schedule_.note(tile, summary, steps[pace]);

            // A tile that changes less in a round (K) loses under 1 K if only the round's end
            // counts.
            constexpr double calmChange = 20;
            if (slowest == drowsy || summary.hottest > fusing ||
                summary.largestChange * roundTime > calmChange * steps[pace])
            {
                conversions_.raisePeaks(tile);
            }
            if (schedule_.hottest(tile) > fusing)
            {
                melting_.push_back(tile);
            }
        }
    }
    halo_.exchange(matter_.potential, 0, slowest);
}

void Stepper::takeRound(const Stretch& round, int stepCount)
{
    schedule_.begin(round.duration);
    halo_.prepare(schedule_.paces());
    leaper_.prepare(schedule_);
    tileSteps_ += std::ssize(schedule_.work(leaping).tiles) * std::ssize(schedule_.leap().shares);
    const double step = round.duration / stepCount;
    for (int n = 1; n <= stepCount; ++n)
    {
        // A slower tile steps at the end of its span, and the round's end cuts all spans short.
        const int slowest = n == stepCount ? drowsy : std::countr_zero(static_cast<unsigned>(n));
        std::array<double, asleep> steps{};
        for (int pace = 0; pace <= slowest; ++pace)
        {
            steps[pace] = step * ((n - 1) % (1 << pace) + 1);
        }
        const double from = std::lerp(round.pathStart, round.pathEnd, (n - 1.0) / stepCount);
        const double to = std::lerp(round.pathStart, round.pathEnd, 1.0 * n / stepCount);
        for (Heating& beam : heating_)
        {
            absorbed_ += to > from ? beam.apply(from, to) : 0;
        }
        conductDue(slowest, steps);
        lost_ += n == stepCount ? leaper_.leap(schedule_, round.duration) : 0;
        absorbed_ += to > from ? growth_.layBeads(from, to) : 0;
        convertDue(slowest, steps, round.start + n * step, round.duration);
    }
    if (!matter_.fused.empty())
    {
        std::ranges::sort(melting_);
        melting_.erase(std::ranges::unique(melting_).begin(), melting_.end());
        growth_.fuse(melting_);
        melting_.clear();
    }
    stencil_.tidy();
}

double Stepper::trySuperStep(double longest, double largestChange, double shortestStep)
{
    std::array<double, 3> highest{}; // rate, temperature, and the inverse of the stable step
    for (const int tile : matter_.tiles().owned())
    {
        highest = {std::max(highest[0], schedule_.rate(tile)),
                   std::max(highest[1], schedule_.hottest(tile)),
                   std::max(highest[2], 1 / schedule_.stableStep(tile))};
    }
    matter_.tiles().ranks().largest(highest);
    const auto [rate, hottest, stiffness] = highest;
    const double allowed = std::min({longest, largestChange / std::max(rate, 1e-30),
                                     SuperStep::largestMultiple / std::max(stiffness, 1e-30)});
    // Equal steps, rather than a short last one.
    const double step = longest / std::ceil(longest / allowed);
    const int stages = SuperStep::stagesFor(step * stiffness);
    const double solidus = std::min(matter_.material(Substance::plate).solidus(),
                                    matter_.material(Substance::feedstock).solidus());
    if (hottest + 2 * largestChange > solidus ||
        stageCost * stages * matter_.tiles().count() > schedule_.cost() * step / shortestStep)
    {
        return 0;
    }
    schedule_.hurryAll();
    schedule_.begin(step);
    halo_.prepare(schedule_.paces());
    lost_ += superStep_.take(step, stages, schedule_);
    tileSteps_ += stages * std::ssize(matter_.tiles().owned());
    return step;
}

Snapshot Stepper::temperature() const
{
    return {matter_.tiles(), [this](Slot slot) { return matter_.temperature(slot); },
            [this](int tile) { return schedule_.hottest(tile); }};
}

Snapshot Stepper::peakTemperature() const
{
    return {matter_.tiles(), [this](Slot slot) { return matter_.peakTemperature(slot); }};
}

double Stepper::heatContent() const
{
    double heat = 0;
    for (const int tile : matter_.tiles().owned())
    {
        if (schedule_.hasChangedSince(tile, heatRound_))
        {
            heatOfTile_[tile] = matter_.heatIn(tile);
        }
        heat += heatOfTile_[tile];
    }
    heatRound_ = schedule_.round();
    return heat;
}

EnergyTotals Stepper::energy() const
{
    std::array totals{absorbed_, lost_, heatContent() - initialHeat_};
    matter_.tiles().ranks().sum(totals);
    const double copies = matter_.part().copies();
    return {copies * totals[0], copies * totals[1], copies * totals[2]};
}

double Stepper::beamShareOnMetal() const
{
    double offered = 0;
    double absorbed = 0;
    for (const Heating& beam : heating_)
    {
        offered += beam.offered();
        absorbed += matter_.part().copies() * beam.absorbed();
    }
    matter_.tiles().ranks().sum({&absorbed, 1});
    return offered > 0 ? absorbed / offered : 1;
}

} // namespace meltTrack
