// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/Tool.H"
#include "sizeModels/commands/Commands.hpp"

using Foam::argList;
using namespace meltTrack;

namespace
{

void invert(const argList& args)
{
    const CommandLine line = CommandLine::of(args);
    if (line.files.empty() || line.files.size() > 2)
    {
        fail("name a model and at most one table; see -help");
    }
    if (line.has("layer") || line.has("hatch"))
    {
        runWindow(line, toEntries(readDictionary(line.text("columns"))).section("columns"));
        return;
    }
    runSizeInvert(line);
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Finds the settings that give some sizes, or maps a process window.\n\n"
                     "Examples: sizeInvert model.json targets.csv -output found.csv\n"
                     "sizeInvert model.json -layer 40um -hatch 90um -columns system/sweepDict "
                     "-output window.csv");
    argList::noMandatoryArgs();
    argList::addArgument("model", "From sizeFit");
    argList::addArgument("table", "Target outputs, and any inputs that are fixed");
    addOptions<argList>(
        {{"output", "file", "For the table with the other inputs added, or for the window's map"},
         {"target", "(name value ...)", "Targets that hold for every row, or without a table"},
         {"maximise", "(names)", "Outputs to make as large as the targets allow"},
         {"minimise", "(names)", "Or as small"},
         {"fix", "(name value ...)", "Inputs to hold"},
         {"bounds", "(name low high ...)", "Of inputs; by default those of the model's data"},
         {"tolerance", "share", "By which a target may be missed; by default 0.02"},
         {"all", "", "List all settings found to meet the targets, not only the best"},
         {"scheme", "1|2",
          "Fit a model from sizes to settings instead; 2 also uses the fixed inputs"},
         {"layer", "m", "Window: the layer's thickness, such as 40um"},
         {"hatch", "m", "Window: the distance between tracks"},
         {"columns", "file",
          "Window: a dictionary whose `columns` name power, speed, width and depth"},
         {"belowLayer", "",
          "Window: depths were measured from under a powder layer, which adds to them"},
         {"keyholeRatio", "x",
          "Window: the depth over width above which pores form; by default 0.8"},
         {"ballingRatio", "x",
          "Window: the length over sqrt(width x depth) above which tracks ball; by default 11"},
         {"risk", "share", "Window: the chance of a defect that is still safe; by default 0.1"},
         {"plot", "file", "Window: for the maps, as SVG"}});
    return runTool(argc, argv, invert);
}
