// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/EarlierResults.H"

#include "meltCase/Dictionaries.H"

namespace meltTrack
{

namespace
{

void addTimeFolders(const Path& parent, double after, std::vector<Path>& folders)
{
    for (const Foam::instant& time : Foam::Time::findTimes(parent.string()))
    {
        if (time.name() != "constant" && time.value() > after)
        {
            folders.push_back(parent / time.name().c_str());
        }
    }
}

} // namespace

void makeRoom(const Foam::Time& runTime, const std::vector<Path>& results, bool overwrite)
{
    if (overwrite)
    {
        for (const Path& result : results)
        {
            std::filesystem::remove_all(result);
        }
    }
    else if (!results.empty())
    {
        Foam::Info << "Moved earlier results to " << setAside(caseFolder(runTime), results).c_str()
                   << " (-overwrite discards them)" << Foam::endl;
    }
}

std::vector<Path> laterResults(const Foam::Time& runTime)
{
    // The start's own folder is named by a rounded time, which may lie just above the exact one.
    const double start = std::max(runTime.value(), Foam::readScalar(runTime.timeName()));
    std::vector<Path> results;
    addTimeFolders(caseFolder(runTime), start, results);

    // A restart keeps the histories that led up to it.
    std::error_code missing;
    for (const auto& function :
         std::filesystem::directory_iterator(caseFolder(runTime) / "postProcessing", missing))
    {
        if (function.is_directory())
        {
            addTimeFolders(function.path(), start == 0 ? -1 : start, results);
        }
    }
    return results;
}

} // namespace meltTrack
