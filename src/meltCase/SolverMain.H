// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/EarlierResults.H"
#include "meltCase/Program.H"

namespace meltTrack
{

// A solver's main. The run checks its case before any earlier result is moved.
template <class Run>
int runSolver(int argc, char** argv)
{
    Foam::argList::addBoolOption("overwrite",
                                 "Delete earlier results instead of moving them to previous/");
    return runOnCase(
        argc, argv,
        [](const Foam::argList& args, Foam::Time& runTime, const Foam::fvMesh& mesh)
        {
            Run solver(runTime, mesh);
            makeRoom(runTime, laterResults(runTime), args.found("overwrite"));
            solver.run();
        },
        ProgramKind::solver);
}

} // namespace meltTrack
