// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/FlowRun.H"
#include "meltCase/EarlierResults.H"
#include "meltCase/Program.H"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote("Melt flow with a free surface, a keyhole and traced rays, on a bare plate or "
                     "under particles of powder.\n"
                     "Reads constant/meltTrackProperties and 0/T.\n\n"
                     "Example: blockMesh && meltFlowFoam");
    argList::addBoolOption("overwrite",
                           "Delete earlier results instead of moving them to previous/");
    return runOnCase(
        argc, argv,
        [](const argList& args, Foam::Time& runTime, const Foam::fvMesh& mesh)
        {
            FlowRun flow(runTime, mesh);
            makeRoom(runTime, laterResults(runTime), args.found("overwrite"));
            flow.run();
        },
        ProgramKind::solver);
}
