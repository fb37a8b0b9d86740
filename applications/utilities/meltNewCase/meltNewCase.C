// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Dictionaries.H"
#include "meltCase/Program.H"
#include "study/NewCase.hpp"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote(
        "Writes a case for one track, with a mesh and a length that suit its settings.\n"
        "Values are in SI units, or end in a unit.\n\n"
        "Example: meltNewCase myTrack -alloy IN625 -power 200 -speed 800mm/s -spot 80um -run");
    argList::noMandatoryArgs();
    argList::addArgument("folder", "For the new case; by default it is named after the settings");
    addOptions<argList>(
        {{"process", "ded|lpbf", "By default lpbf for spots up to 0.4 mm"},
         {"alloy", "name|file", "From etc/materials, or a file with the same entries"},
         {"power", "W", "Of the beam"},
         {"speed", "m/s", "Of travel"},
         {"spot", "m", "The beam's diameter at 1/e2 of its intensity (D4sigma)"},
         {"absorptivity", "0..1", "Of a flat surface; by default the alloy's"},
         {"preheat", "K", "The plate's temperature at the start; by default 293.15"},
         {"layer", "m", "lpbf: the powder's thickness; by default the plate is bare"},
         {"feedRate", "kg/s",
          "ded: the feedstock that joins the bead; by default there is no bead"},
         {"beadWidth", "m", "ded: by default the spot's"},
         {"beadHeight", "m", "ded: instead of -feedRate"},
         {"refine", "n", "Cut each cell into n along each axis, to check the mesh"},
         {"run", "", "Also solve the case, and print its pool"}});
    return runTool(argc, argv,
                   [](const argList& args)
                   {
                       const CommandLine line = CommandLine::of(args);
                       makeNewCase(line.files.empty() ? pathOption(args, "case") : line.files[0],
                                   line, dictionaryReader());
                   });
}
