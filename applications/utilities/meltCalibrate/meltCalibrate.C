// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Dictionaries.H"
#include "meltCase/Program.H"
#include "study/Calibration.hpp"

using Foam::argList;
using namespace meltTrack;

namespace
{

void calibrateCase(const argList& args)
{
    const Entries calibrateDict =
        studyEntries(args, readDictionary(dictionaryOption(args, "calibrateDict")));
    const CaseTemplate original(caseFolder(args), dictionaryReader());
    const CalibrationPlan plan(calibrateDict, original);
    const Calibration result =
        calibrate(plan, {original, StudyOptions::read(calibrateDict, original)});
    reportCalibration(plan, result, original.folder());
    if (args.found("apply"))
    {
        applyCalibration(plan, result, original);
    }
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Fits entries of this case to measured pools or temperatures, as\n"
                     "system/calibrateDict says, and writes the result to calibration/.\n\n"
                     "Example: meltCalibrate -apply");
    argList::addOption("dict", "file", "Use this instead of system/calibrateDict");
    argList::addBoolOption(
        "apply", "Write the fitted values into the case; its files as they were go to previous/");
    addStudyOptions();
    return runTool(argc, argv, calibrateCase);
}
