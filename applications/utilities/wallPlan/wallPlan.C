// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Dictionaries.H"
#include "meltCase/Program.H"
#include "wall/WallCommand.hpp"

using Foam::argList;
using namespace meltTrack;

namespace
{

void plan(const argList& args)
{
    runWallPlan(CommandLine::of(args), {caseFolder(args), dictionaryReader()},
                toEntries(readDictionary(dictionaryOption(args, "sweepDict"))));
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote(
        "Plans a wall from a size model, in the case of one bead: settings, beads, "
        "layers and dwells.\nIt writes the path as G-code, in a case that solves it.\n\n"
        "Example: wallPlan model.json -width 12mm -height 10mm -length 60mm "
        "-interpass 150C -output wall");
    argList::addArgument("model", "From sizeFit, with the bead's width and height as outputs");
    addOptions<argList>(
        {{"width", "m", "Of the wall, such as 12mm"},
         {"height", "m", "Of the wall"},
         {"length", "m", "Of the wall"},
         {"output", "folder", "For the plan and its case; it must be new or empty"},
         {"interpass", "K", "Wait until the surface has cooled to this, such as 150C"},
         {"plate", "(length width thickness)", "By default 10 mm thick, and 30 mm beyond the wall"},
         {"clamp", "h", "From the plate to a table under it, in W/(m2 K); by default it lies free"},
         {"fix", "(name value ...)", "Inputs to hold"},
         {"bounds", "(name low high ...)", "Of inputs; by default those of the model's data"},
         {"dict", "file",
          "Whose columns join the model to the case; by default system/sweepDict"}});
    return runTool(argc, argv, plan);
}
