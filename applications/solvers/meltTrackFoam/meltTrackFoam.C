// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/SolverMain.H"
#include "meltCase/TrackRun.H"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote("Heat conduction with melting under moving heat sources, on a bare plate, "
                     "with beads or in powder.\n"
                     "Reads constant/meltTrackProperties and 0/T.\n\n"
                     "Example: blockMesh && meltTrackFoam");
    return runSolver<TrackRun>(argc, argv);
}
