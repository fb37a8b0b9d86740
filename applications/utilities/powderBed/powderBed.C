// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/BedField.H"
#include "meltCase/Program.H"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote("Lays the bed of powder/particles in constant/meltTrackProperties, and writes "
                     "it as 0/alpha.metal.\n\n"
                     "Example: blockMesh && powderBed");
    argList::addBoolOption("overwrite", "Replace another bed instead of moving it to previous/");
    return runOnCase(argc, argv, [](const argList& args, Foam::Time&, const Foam::fvMesh& mesh)
                     { writeBed(mesh, args.found("overwrite")); });
}
