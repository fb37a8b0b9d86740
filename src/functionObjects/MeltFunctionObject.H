// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/RunRecord.H"
#include "meltCase/TrackRun.H"

#include "fvMeshFunctionObject.H"
#include "writeFile.H"

namespace meltTrack
{

// A function object's own entries. Any key that is neither known nor one of OpenFOAM's fails.
Entries ownEntries(const Foam::dictionary& dict, const std::vector<std::string_view>& known);

// The field that a function object works on: the running solver's, or one of OpenFOAM's. Nothing
// only where that time has nothing to measure: when the network's field was last evaluated
// earlier, or postProcess finds none at time 0.
std::optional<Snapshot> currentField(const Foam::fvMesh& mesh, const Foam::word& name);

// The metal of the current time, which after meltFlowFoam has the shape that it found.
Part currentPart(const Foam::fvMesh& mesh, const Process& process);

// Marks a field that is not updated in every time step; see currentField.
void markAsCurrent(Foam::volScalarField& field, bool isCurrent);

// Makes a running solver record the field of peak temperatures.
void askForPeaks(const Foam::fvMesh& mesh);

// The key `heatAffected`: the lowest peak temperature of the heat-affected zone.
double readHeatAffected(const Entries& entries, const Material& material);

// Those of the running solver, for a function object that needs one. Null, with a note, under
// postProcess.
const Recorders* recordersFor(const Foam::fvMesh& mesh, const Foam::word& function);

// postProcessing/<name>
Path outputFolder(const Foam::Time& runTime, const Foam::word& name);

// One row for each time, in postProcessing/<name>/<start>/<file>.dat. Only the first rank writes.
class TimeTable : private Foam::functionObjects::writeFile
{
public:
    TimeTable(const Foam::fvMesh& mesh, const Foam::word& name, const Foam::word& file,
              const Foam::dictionary& dict, std::string title, std::vector<std::string> columns);

    // At the current time, unless another is given.
    void addRow(const std::vector<double>& values, std::optional<double> time = std::nullopt);

private:
    std::string title_;
    std::vector<std::string> columns_;
};

} // namespace meltTrack
