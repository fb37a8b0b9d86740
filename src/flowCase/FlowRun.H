// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "flowCase/FlowFields.H"
#include "meltCase/RunRecord.H"
#include "meltFlow/Flow.hpp"
#include "meltFlow/FlowHistory.hpp"
#include "meltFlow/TrackShape.hpp"

namespace meltTrack
{

// The flow solver on an OpenFOAM case. One time step of OpenFOAM is many of the solver's.
class FlowRun
{
public:
    // Reads and checks the case, and changes nothing in it.
    FlowRun(Foam::Time& runTime, const Foam::fvMesh& mesh);

    void run();

private:
    FlowHistory& history();
    void afterStep();
    void publish();
    void measureTrack() const;
    void report() const;

    Foam::Time* runTime_;
    FlowFields fields_;
    Domain domain_;
    Part part_;
    FlowSetup setup_;
    FlowState state_;
    Flow solver_;
    std::optional<TrackShape> track_;
    std::optional<FlowHistory> history_;
    RunRecord record_;
};

} // namespace meltTrack
