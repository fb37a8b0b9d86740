// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "meltCase/Program.H"
#include "scans/ProfileReport.hpp"

using Foam::argList;
using namespace meltTrack;

namespace
{

void profile(const argList& args)
{
    if (!args.found("output"))
    {
        fail("name the table to write with -output");
    }
    ScanOptions options{.isCrown = args.found("crown")};
    options.columns.line = pathOption(args, "line");
    if (args.found("columns"))
    {
        const auto names = args.getList<Foam::string>("columns");
        options.columns.coordinates.assign(names.begin(), names.end());
    }
    if (args.found("trim"))
    {
        const double trim = args.get<Foam::scalar>("trim");
        if (trim < 0 || trim > 0.45)
        {
            fail("-trim is a share of the length from 0 to 0.45, not {}", trim);
        }
        options.trim = trim;
    }
    const Path input = args[1].c_str();
    if (args.found("scans"))
    {
        reportScans(input, pathOption(args, "scans"), options, pathOption(args, "output"));
        return;
    }
    reportScan(input, options, pathOption(args, "unit"), pathOption(args, "output"));
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Finds the bead in a scan, averages its cross-section, and fits a parabola, a "
                     "cosine and an arc.\n\nExample: beadProfile bead.stl -output profile.csv");
    argList::addArgument("scan", "An STL file, or a table of points or of profile lines");
    argList::addOption("output", "file", "The table of shapes, best first, in the scan's units");
    argList::addOption("unit", "name", "The scan's, for the solver's entry: m, mm, um, ...");
    argList::addOption("columns", "names", "A table's coordinates: '(x y z)', or '(across up)'");
    argList::addOption("line", "column", "The column that numbers the profile lines");
    argList::addOption("trim", "share", "Leave out this much at each end, instead of finding them");
    argList::addBoolOption("crown", "The lines show the top of a wall, and no plate");
    argList::addOption("scans", "column",
                       "The table names a scan in this column of each row; add their sizes");
    return runTool(argc, argv, profile);
}
