// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Process.hpp"

#include "Time.H"

#include <functional>

namespace meltTrack
{

void checkTimes(const Foam::Time& runTime);

// At least 50 reports in a run, and one for each beam radius travelled.
double longestReportStep(const Foam::Time& runTime);
double reportStep(const Foam::Time& runTime, const Process& process);

// Takes OpenFOAM's time steps, at which function objects run. `advance` must bring the solver up
// to the new time, telling its argument how far it has come, and write if that is due.
// `automaticStep` is for adjustTimeStep.
using ShowProgress = std::function<void(double)>;
void stepThrough(Foam::Time& runTime, const std::function<double()>& automaticStep,
                 const std::function<void(const ShowProgress&)>& advance);

// The registered fields. Call beginWrite first.
void writeTime(Foam::Time& runTime);

void warn(const std::string& text);
void warnIfEndIsUnwritten(const Foam::Time& runTime);

} // namespace meltTrack
