// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/TimeLoop.H"

#include "io/Error.hpp"
#include "io/Progress.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/EarlierResults.H"

namespace meltTrack
{

namespace
{

void chooseTimeStep(Foam::Time& runTime, const std::function<double()>& automaticStep)
{
    const Foam::dictionary& controls = runTime.controlDict();
    const double remaining = runTime.endTime().value() - runTime.value();
    if (remaining < 1e-6 * runTime.deltaTValue())
    {
        return;
    }
    double step =
        runTime.isAdjustTimeStep()
            ? std::min<double>(automaticStep(), controls.getOrDefault("maxDeltaT", Foam::GREAT))
            : controls.get<Foam::scalar>("deltaT");
    if (writesByTime(runTime))
    {
        step = std::min<double>(step, controls.get<Foam::scalar>("writeInterval"));
    }
    runTime.setDeltaT(step);
    runTime.setDeltaT(std::min<double>(runTime.deltaTValue(), remaining), false);
}

} // namespace

void checkTimes(const Foam::Time& runTime)
{
    if (runTime.value() < 0 || !(runTime.deltaTValue() > 0))
    {
        fail("system/controlDict: startTime must not be negative, and deltaT must be above zero");
    }
}

double longestReportStep(const Foam::Time& runTime)
{
    return (runTime.endTime().value() - runTime.startTime().value()) / 50;
}

double reportStep(const Foam::Time& runTime, const Process& process)
{
    double step = longestReportStep(runTime);
    for (const Source& source : process.sources)
    {
        step = source.speed > 0 ? std::min(step, source.radius / source.speed) : step;
    }
    return step;
}

void stepThrough(Foam::Time& runTime, const std::function<double()>& automaticStep,
                 const std::function<void(const ShowProgress&)>& advance)
{
    const double start = runTime.value();
    const double duration = runTime.endTime().value() - start;
    Progress progress("Solving");
    const ShowProgress showProgress = [&](double time)
    {
        if (Foam::UPstream::master())
        {
            progress.update((time - start) / duration);
        }
    };

    // Function objects run within run(), and a write is finished only once they have.
    for (bool isWriting = false;; isWriting = runTime.writeTime())
    {
        chooseTimeStep(runTime, automaticStep);
        const bool goesOn = runTime.run();
        if (isWriting)
        {
            finishWrite(runTime);
        }
        if (!goesOn)
        {
            break;
        }
        ++runTime;
        advance(showProgress);
    }
}

void writeTime(Foam::Time& runTime)
{
    if (!runTime.write())
    {
        fail("{}: cannot be written", runTime.timePath().c_str());
    }
    Foam::Info << "Time = " << runTime.timeName() << " written" << Foam::endl;
}

void warn(const std::string& text)
{
    Foam::Info << "Warning: " << text.c_str() << Foam::nl;
}

void warnIfEndIsUnwritten(const Foam::Time& runTime)
{
    const bool writesAtAll =
        runTime.controlDict().getOrDefault<Foam::word>("writeControl", "") != "none";
    if (runTime.timeIndex() > runTime.startTimeIndex() && writesAtAll && !runTime.writeTime())
    {
        warn(fmt::format("the fields at the end were not written, because {} is no write time of "
                         "system/controlDict",
                         runTime.timeName().c_str()));
    }
}

} // namespace meltTrack
