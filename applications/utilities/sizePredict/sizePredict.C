// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Tool.H"
#include "sizeModels/commands/Commands.hpp"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote(
        "Predicts sizes with 90 % intervals, and flags rows outside the model's data.\n\n"
        "Example: sizePredict model.json settings.csv -output pools.csv");
    argList::addArgument("model", "From sizeFit");
    argList::addArgument("table", "With the model's inputs");
    argList::addOption("output", "file", "For the table with the predictions added");
    return runTool(argc, argv, [](const argList& args) { runSizePredict(CommandLine::of(args)); });
}
