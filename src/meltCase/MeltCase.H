// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/Dictionaries.H"
#include "meltCase/MeshGrid.H"
#include "thermal/Part.hpp"

#include "volFields.H"

namespace meltTrack
{

// A case at one time, in the terms of src/thermal.
struct CaseState
{
    Domain domain;
    std::vector<double> temperature;
};

// A mesh's grid, made once and shared by the solver and the function objects.
const MeshGrid& gridOf(const Foam::fvMesh& mesh);

// Likewise its meltTrackProperties, whose scan may be long.
const Process& processOf(const Foam::fvMesh& mesh);

// Takes the boundary conditions from a field's patches. Those that the solver can't treat fail.
CaseState readState(const Foam::volScalarField& temperature);

// From 0/T.
CaseState readInitialState(const Foam::fvMesh& mesh);

// See recordCase.
Json readCaseRecord(const Foam::fvMesh& mesh, const CaseState& initial);

// A field of the running solver, else one read from the current time's folder, else null.
Foam::tmp<Foam::volScalarField> findField(const Foam::fvMesh& mesh, const Foam::word& name);

// An unregistered field of zeros that is written only on request.
Foam::tmp<Foam::volScalarField> newField(const Foam::fvMesh& mesh, const Foam::word& name,
                                         const Foam::dimensionSet& dimensions);

// Gives each boundary face that has no fixed value that of its cell, for sampling and ParaView.
void copyCellsToPatches(Foam::volScalarField& field);

} // namespace meltTrack
