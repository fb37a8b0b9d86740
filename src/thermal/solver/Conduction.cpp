// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/solver/Conduction.hpp"

#include "io/Error.hpp"
#include "thermal/solver/StableStep.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr double never = std::numeric_limits<double>::max();
constexpr double mostSteps = 1e10;

// A long step changes no temperature by more than this (K), and lasts no more than this share of
// the time since the beams went off, in which the quick changes have died down.
constexpr double largestSuperChange = 5;
constexpr double largestSuperShare = 0.25;

// How far below the interpass temperature a long step may end (K).
constexpr double coolingTolerance = 0.2;

int roundLengthFor(const Process& process, double step)
{
    double steps = longestRound;
    for (const Source& source : process.sources)
    {
        // A plan holds for little more than a radius of travel, and a transient keyhole for less.
        steps =
            source.speed > 0 ? std::min(steps, 1.5 * source.radius / (source.speed * step)) : steps;
        steps = source.keyhole && source.keyhole->isTransient() ? std::min(steps, 4.0) : steps;
    }
    return static_cast<int>(std::max(steps, 1.0));
}

} // namespace

Conduction::Conduction(const Part& part, const Tiles& tiles, const Start& start)
    : Stepper(part, tiles, start),
      process_(&part.process()),
      time_(start.time),
      pathTime_(start.pathTime),
      longestStep_(stableStep(part.process(), largestLoad(part.domain()))),
      roundLength_(roundLengthFor(*process_, longestStep_)),
      quietSince_(start.time),
      startedPasses_(std::ranges::lower_bound(process_->passes, pathTime_, {}, &Pass::startTime) -
                     process_->passes.begin())
{
}

std::vector<InterpassReading>& Conduction::recordPasses()
{
    return readings_ ? *readings_ : readings_.emplace();
}

const Pass* Conduction::nextPass() const
{
    return startedPasses_ < process_->passes.size() ? &process_->passes[startedPasses_] : nullptr;
}

double Conduction::quietSpan() const
{
    double next = never;
    for (const Source& source : process_->sources)
    {
        next = std::min(next, source.nextOn(pathTime_));
    }
    return next == never || isWaiting_ ? never : next - pathTime_;
}

void Conduction::startDuePass()
{
    const Pass* pass = nextPass();
    if (pass == nullptr || pass->startTime > pathTime_)
    {
        return;
    }
    if (readings_ || process_->interpassTemperature)
    {
        if (!isWaiting_)
        {
            surface_ = surfaceUnder(*pass, matter());
        }
        InterpassReading reading = readSurface(temperature(), surface_);
        const double excess = reading.highest - process_->interpassTemperature.value_or(never);
        expectedWait_ =
            isWaiting_ ? excess * (time_ - excessTime_) / std::max(excessToCool_ - excess, 1e-9)
                       : 0;
        excessToCool_ = excess;
        excessTime_ = time_;
        isWaiting_ = excessToCool_ > 0 && startedPasses_ > 0;
        if (isWaiting_)
        {
            return;
        }
        reading.pass = static_cast<int>(startedPasses_) + 1;
        reading.time = time_;
        reading.height = pass->height;
        if (readings_)
        {
            readings_->push_back(reading);
        }
    }
    if (process_->powder && startedPasses_ > 0)
    {
        spreadPowder(*pass);
    }
    ++startedPasses_;
}

// Takes one round or long step of a span, at whose end the paths are at `pathEnd`. Returns the
// share of the span that it took.
double Conduction::advanceBy(double span, double pathEnd)
{
    const double steps = std::ceil(span / longestStep_ * (1 - 1e-9));
    const double untilCooled = isWaiting_ ? 1 + expectedWait_ / longestStep_ : never;
    const double evenRound = std::ceil(steps / std::ceil(steps / roundLength_));
    const int stepCount = static_cast<int>(std::min(untilCooled, evenRound));
    const double share = stepCount / steps;
    const Stretch round{time_, span * share, pathTime_, std::lerp(pathTime_, pathEnd, share)};
    planRound(round, stepCount);

    const double quiet = quietSpan();
    if (quiet < round.duration)
    {
        quietSince_ = time_ + round.duration;
    }
    const double longest = std::min({span, quiet, largestSuperShare * (time_ - quietSince_)});
    if (process_->skipsWork && longest > round.duration)
    {
        if (schedule().cost() == 0)
        {
            const Stretch rest{time_, longest, pathTime_, pathTime_};
            if (planRound(rest, 1); schedule().cost() == 0)
            {
                takeRound(rest, 1);
                return longest / span;
            }
            planRound(round, stepCount);
        }
        const double change = isWaiting_
                                  ? std::min(largestSuperChange, excessToCool_ + coolingTolerance)
                                  : largestSuperChange;
        if (const double step = trySuperStep(longest, change, span / steps); step > 0)
        {
            return step / span;
        }
    }
    takeRound(round, stepCount);
    return share;
}

void Conduction::advanceTo(double time, const std::function<void()>& afterRound)
{
    if ((time - time_) / longestStep_ > mostSteps)
    {
        fail("reaching t = {:g} s takes {:.2g} steps of {:.2g} s, above the limit of {:g}. Are the "
             "mesh and the properties in SI units?",
             time, (time - time_) / longestStep_, longestStep_, mostSteps);
    }
    // Times that only rounding parts are one.
    const double slack = 1e-6 * std::min(longestStep_, time - time_) + 1e-14 * time;
    while (time - time_ > slack)
    {
        startDuePass();
        double end = time;
        double pathEnd = isWaiting_ ? pathTime_ : time - (time_ - pathTime_);
        const Pass* pass = isWaiting_ ? nullptr : nextPass();
        if (pass != nullptr && pass->startTime < pathEnd + slack)
        {
            end -= pathEnd - pass->startTime > slack ? pathEnd - pass->startTime : 0;
            pathEnd = pass->startTime;
        }
        const double share = end - time_ > slack ? advanceBy(end - time_, pathEnd) : 1;
        time_ = std::lerp(time_, end, share);
        pathTime_ = std::lerp(pathTime_, pathEnd, share);
        for (Cooling& cooling : coolings_)
        {
            cooling.watch([&](int tile) { return schedule().hottest(tile); }, time_);
        }
        afterRound();
    }
    time_ = std::max(time_, time);
}

} // namespace meltTrack
