// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/CaseTemplate.hpp"
#include "study/TrackMesh.hpp"

namespace meltTrack
{

// The key by which a blockMeshDict says that it was sized for one setting.
constexpr const char* sizedMark = "sizedForOneSetting";

std::string foamHeader(const std::string& object, const std::string& kind = "dictionary");

// Entries as OpenFOAM writes them.
std::string dictionaryText(const Json& entries, int depth = 0);

struct Controls
{
    std::string solver;
    double endTime;
    double writeInterval;
    double deltaT;
    bool adjustsTimeStep = false;
    std::vector<std::string> functions{"meltPool"};
};
std::string controlsText(const Controls& controls);

// Fails unless a new case can be written to this folder, and run there.
void checkNewCase(const Path& folder);

// All files of a case on this mesh but meltTrackProperties.
CaseTexts sizedCaseTexts(const TrackMesh& mesh, double initialTemperature,
                         const std::string& solver);

// The entries of the `path` that such a case needs.
std::string sizedPathText(const TrackMesh& mesh, double height);

// Files named Allrun are made executable.
void writeCase(const Path& folder, const CaseTexts& texts);

} // namespace meltTrack
