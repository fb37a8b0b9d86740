// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "io/Files.hpp"
#include "study/DictionaryReader.hpp"

#include "Time.H"

namespace meltTrack
{

Path caseFolder(const Foam::Time& runTime);

Foam::dictionary readDictionary(const Path& file);

// Hands a dictionary to the libraries that know no OpenFOAM. Keys that start with _ are the user's
// own variables, and are left out, as are the `ignored` keys of the top level.
Entries toEntries(const Foam::dictionary& dictionary, const std::vector<std::string>& ignored = {});

// Whether controlDict's writeInterval is in seconds of simulated time.
bool writesByTime(const Foam::Time& runTime);

Path propertiesFile(const Foam::Time& runTime);

// constant/meltTrackProperties, with its materials completed from the library.
Entries readProperties(const Foam::Time& runTime);

DictionaryReader dictionaryReader();

} // namespace meltTrack
