// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/FlowRun.H"
#include "meltCase/SolverMain.H"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote("Melt flow with a free surface, a keyhole and traced rays, on a bare plate or "
                     "under particles of powder.\n"
                     "Reads constant/meltTrackProperties and 0/T.\n\n"
                     "Example: blockMesh && meltFlowFoam");
    return runSolver<FlowRun>(argc, argv);
}
