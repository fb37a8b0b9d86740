// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Program.H"

#include "io/Error.hpp"
#include "io/Parallel.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/EarlierResults.H"

#include "Time.H"

namespace meltTrack
{

int runOnCase(int argc, char** argv, const ProgramBody& body, ProgramKind kind)
{
    if (kind != ProgramKind::solver)
    {
        Foam::argList::noParallel();
    }
    const Foam::argList args(argc, argv);
    if (!args.checkRootCase())
    {
        Foam::FatalError.exit();
    }
    orExit(
        [&]
        {
            if (kind == ProgramKind::solver)
            {
                setAsideUnfinishedWrite(args.globalPath().c_str());
            }
            Foam::Time runTime(Foam::Time::controlDictName, args);
            if (!Foam::UPstream::parRun() &&
                !Foam::isFile(runTime.constantPath() / "polyMesh/faces"))
            {
                fail("{} has no mesh; run blockMesh first", runTime.path().c_str());
            }
            const Foam::fvMesh mesh({Foam::polyMesh::defaultRegion, runTime.timeName(), runTime,
                                     Foam::IOobject::MUST_READ},
                                    false);
            body(args, runTime, mesh);
            Foam::Info << "End" << Foam::endl;
        });
    return 0;
}

Path pathOption(const Foam::argList& args, const Foam::word& option)
{
    return args.found(option) ? args[option].c_str() : "";
}

Path caseFolder(const Foam::argList& args)
{
    return std::filesystem::weakly_canonical(std::filesystem::current_path() /
                                             pathOption(args, "case") / ".");
}

Path dictionaryOption(const Foam::argList& args, const std::string& name)
{
    return args.found("dict") ? pathOption(args, "dict") : caseFolder(args) / "system" / name;
}

void addStudyOptions()
{
    Foam::argList::addOption("jobs", "n", "Cases to solve at once; by default one for each core");
    Foam::argList::addBoolOption("sized", "Size a mesh for each setting, as `mesh sized;` does");
    Foam::argList::addBoolOption("slurm", "Solve in a Slurm job array, as `slurm {}` does");
}

Entries studyEntries(const Foam::argList& args, Foam::dictionary dictionary)
{
    useCores(args.getCheckOrDefault<Foam::label>("jobs", 0, Foam::labelMinMax(0, 4096)));
    if (args.found("sized"))
    {
        dictionary.set("mesh", Foam::word("sized"));
    }
    if (args.found("slurm"))
    {
        dictionary.subDictOrAdd("slurm");
    }
    return toEntries(dictionary);
}

} // namespace meltTrack
