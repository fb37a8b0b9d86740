// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/CommandLine.hpp"
#include "meltCase/Tool.H"
#include "scans/ProfileReport.hpp"

using Foam::argList;
using namespace meltTrack;

namespace
{

void run(const argList& args)
{
    const CommandLine line = CommandLine::of(args);
    ScanOptions options{{line.list("columns"), line.textOr("line", "")}, line.has("crown")};
    if (line.has("trim"))
    {
        options.trim = line.numberOr("trim", 0, 0, 0.45);
    }
    if (line.has("scans"))
    {
        line.refuse({"unit"}, "has no use with -scans, which keeps the scans' units");
        reportScans(line.files[0], line.text("scans"), options, line.text("output"));
        return;
    }
    reportScan(line.files[0], options, line.textOr("unit", ""), line.text("output"));
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Finds the bead in a scan, averages its cross-section, and fits a parabola, a "
                     "cosine and an arc.\n\nExample: beadProfile bead.stl -output profile.csv");
    argList::addArgument("scan", "An STL file, or a table of points or of profile lines");
    addOptions<argList>(
        {{"output", "file", "For the table of shapes, best first, in the scan's units"},
         {"unit", "name", "The scan's, for the solver's entry: m, mm, um, ..."},
         {"columns", "(names)", "A table's coordinates: (x y z), or (across up) for profile lines"},
         {"line", "name", "The column that numbers the profile lines"},
         {"trim", "share",
          "Leave out this much of the length at each end, instead of finding them"},
         {"crown", "", "The lines show the top of a wall, and no plate"},
         {"scans", "name", "The table names a scan in this column of each row; add their sizes"}});
    return runTool(argc, argv, run);
}
