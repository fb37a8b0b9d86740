// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"
#include "thermal/solver/Cooling.hpp"
#include "thermal/solver/Solidification.hpp"

#include <deque>

namespace meltTrack
{

// The conduction solver's records of cooling and solidification, kept for the flow's wet cells.
class FlowHistory
{
public:
    // It refers to both arguments.
    FlowHistory(const FlowState& state, const Tiles& tiles);
    FlowHistory(const FlowHistory&) = delete;
    FlowHistory& operator=(const FlowHistory&) = delete;

    const Matter& matter() const { return matter_; }
    Cooling& recordCooling(double upper, double lower);
    Solidification& recordSolidification();

    // Every few steps, and before a record is read.
    void watch();

private:
    void copyEnthalpy();
    void followWithPotential();

    const FlowState* state_;
    Process process_;
    Part part_;
    Matter matter_;
    std::vector<std::pair<Slot, int>> cells_; // of the tiles that this rank holds
    std::deque<Cooling> coolings_;
    std::optional<Solidification> solidification_;
    double lastTime_;
};

} // namespace meltTrack
