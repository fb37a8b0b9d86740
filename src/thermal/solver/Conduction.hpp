// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/solver/Cooling.hpp"
#include "thermal/solver/Interpass.hpp"
#include "thermal/solver/Stepper.hpp"

#include <deque>

namespace meltTrack
{

// A build in time: it cuts the run into rounds and long steps, and starts each pass when it is due
// and the surface has cooled. The part must have passed checkSetup.
class Conduction : public Stepper
{
public:
    Conduction(const Part& part, const Tiles& tiles, const Start& start);

    // All tiles are in step at the end, and whenever `afterRound` is called.
    void advanceTo(double time, const std::function<void()>& afterRound = [] {});

    double time() const { return time_; }
    double longestStep() const { return longestStep_; }

    // The paths' own time, which falls behind by all the waiting.
    double pathTime() const { return pathTime_; }
    bool isWaiting() const { return isWaiting_; }

    // How long all beams have been off, and about how long they will stay so.
    double quietSoFar() const { return time_ - quietSince_; }
    double expectedQuiet() const { return isWaiting_ ? expectedWait_ : quietSpan(); }

    // Starts the record. Whoever reads it may clear it.
    std::vector<InterpassReading>& recordPasses();

    // Starts a record of the time taken from one temperature down to another.
    Cooling& recordCooling(double upper, double lower)
    {
        return coolings_.emplace_back(matter(), upper, lower, time_);
    }

private:
    const Pass* nextPass() const;
    double quietSpan() const;
    void startDuePass();
    double advanceBy(double span, double pathEnd);

    const Process* process_;
    double time_;
    double pathTime_;
    double longestStep_;
    int roundLength_; // in steps
    double quietSince_;

    std::size_t startedPasses_;
    bool isWaiting_ = false;
    double excessToCool_ = 0; // K
    double excessTime_ = 0;
    double expectedWait_ = 0;
    std::vector<Cell> surface_;
    std::optional<std::vector<InterpassReading>> readings_;
    std::deque<Cooling> coolings_;
};

} // namespace meltTrack
