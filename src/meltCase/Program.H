// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "io/Files.hpp"
#include "meltCase/Tool.H"

#include "argList.H"
#include "fvMesh.H"

#include <functional>

namespace meltTrack
{

using ProgramBody = std::function<void(const Foam::argList&, Foam::Time&, const Foam::fvMesh&)>;

// Parses the command line, opens the case and its mesh, and runs the body. Returns the exit code.
// Only a solver may run in parallel.
enum class ProgramKind : std::uint8_t
{
    utility,
    solver
};
int runOnCase(int argc, char** argv, const ProgramBody& body,
              ProgramKind kind = ProgramKind::utility);

// An option's file as it was typed, or an empty path. OpenFOAM's fileName would drop its blanks.
Path pathOption(const Foam::argList& args, const Foam::word& option);

Path caseFolder(const Foam::argList& args);

// The file of -dict, or else the one of that name in the case's system folder.
Path dictionaryOption(const Foam::argList& args, const std::string& name);

// -jobs, -sized and -slurm, which sweeps and calibrations share, and a dictionary with them
// applied.
void addStudyOptions();
Entries studyEntries(const Foam::argList& args, Foam::dictionary dictionary);

} // namespace meltTrack
