// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/Failure.H"

#include "argList.H"
#include "sigFpe.H"

#include <functional>

namespace meltTrack
{

// Parses the command line of a tool that opens no mesh, and runs the body. It prints no banner, and
// returns the exit code. This is inline, so that such a tool need not load the mesh libraries.
inline int runTool(int argc, char** argv, const std::function<void(const Foam::argList&)>& body)
{
    Foam::argList::noParallel();
    Foam::argList::noBanner();
    Foam::argList::noJobInfo();

    // OpenFOAM checks each key as a file's name, and would stop at a column such as "v (mm/s)".
    Foam::fileName::debug = 0;
    Foam::argList::noFunctionObjects();
    const Foam::argList args(argc, argv);
    const Foam::sigFpe::ignore forBlanks;
    orExit([&] { body(args); });
    return 0;
}

} // namespace meltTrack
