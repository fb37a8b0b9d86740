// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/Program.H"
#include "study/Sweep.hpp"
#include "study/SweepDesign.hpp"

#include <iostream>

using Foam::argList;
using namespace meltTrack;

namespace
{

void sweep(const argList& args)
{
    const Path file = dictionaryOption(args, "sweepDict");
    const bool needsNone =
        args.found("rows") && !args.found("dict") && !std::filesystem::exists(file);
    const Entries sweepDict =
        studyEntries(args, needsNone ? Foam::dictionary() : readDictionary(file));
    if (args.found("runSheet"))
    {
        const Path sheet = pathOption(args, "runSheet");
        checkOutput(sheet, {file});
        if (std::filesystem::exists(sheet))
        {
            fail("{} exists already, and may hold measurements; name another file", sheet.string());
        }
        writeTable(sheet, runSheet(sweepDict));
        std::cout << "Wrote the run sheet to " << sheet.string() << '\n';
        return;
    }
    runSweep({caseFolder(args), dictionaryReader()}, sweepDict,
             {pathOption(args, "rows"), pathOption(args, "output")});
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Runs this case at many settings, and gathers the steady pools in one table.\n"
                     "Run it again to carry on after a stop; only new settings are solved.\n\n"
                     "Example: meltSweep -rows settings.csv -output pools.csv");
    argList::addOption("dict", "file", "Use this instead of system/sweepDict");
    argList::addOption("rows", "table",
                       "Settings, in columns named after entries such as sources/laser/power, or "
                       "as sweepDict maps them");
    argList::addOption("output", "file", "By default sweep.csv in the case");
    argList::addOption("runSheet", "file",
                       "Solve nothing, but write the design in random order, for experiments");
    addStudyOptions();
    return runTool(argc, argv, sweep);
}
