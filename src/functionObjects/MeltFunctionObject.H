// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/MeltCase.H"

#include "fvMeshFunctionObject.H"
#include "writeFile.H"

namespace meltTrack
{

// A function object's own entries. Any key that is neither known nor one of OpenFOAM's fails.
Entries ownEntries(const Foam::dictionary& dict, const std::vector<std::string_view>& known);

// The field that a function object works on. Null only where that time has nothing to measure:
// when the network's field was last evaluated earlier, or postProcess finds none at time 0.
Foam::tmp<Foam::volScalarField> currentField(const Foam::fvMesh& mesh, const Foam::word& name);

// Marks a field that is not updated in every time step; see currentField.
void markAsCurrent(Foam::volScalarField& field, bool isCurrent);

// One row for each time, in postProcessing/<name>/<start>/<file>.dat.
class TimeTable : private Foam::functionObjects::writeFile
{
public:
    TimeTable(const Foam::fvMesh& mesh, const Foam::word& name, const Foam::word& file,
              const Foam::dictionary& dict, std::string title, std::vector<std::string> columns);

    void addRow(const std::vector<double>& values);

private:
    std::string title_;
    std::vector<std::string> columns_;
};

} // namespace meltTrack
