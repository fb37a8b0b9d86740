// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/Dictionaries.H"
#include "meltCase/MeshGrid.H"
#include "thermal/Courier.hpp"
#include "thermal/Part.hpp"

#include "volFields.H"

namespace meltTrack
{

// What follows is made once for a mesh, and shared by the solver and the function objects.

const MeshGrid& gridOf(const Foam::fvMesh& mesh);

// From meltTrackProperties, whose scan may be long.
const Process& processOf(const Foam::fvMesh& mesh);
const Entries& propertiesOf(const Foam::fvMesh& mesh);

struct TiledMesh
{
    TiledMesh(const MeshGrid& grid, bool areStriped);

    Tiles tiles;
    Courier courier;
};

// The first call decides whether the tiles are striped.
const TiledMesh& tiledMeshOf(const Foam::fvMesh& mesh, bool areStriped = false);

// Fails, naming meltTrackProperties, unless the process fits the domain.
Part checkedPart(const Domain& domain, const Process& process, const Foam::Time& runTime);

// With the boundary conditions of a field's patches. Those that the solver can't treat fail.
Domain domainWith(const Foam::volScalarField& temperature);

// From 0/T.
struct InitialState
{
    Domain domain;
    std::array<double, 2> temperatures; // the lowest and the highest
};
InitialState readInitialState(const Foam::fvMesh& mesh);

// See recordCase.
Json readCaseRecord(const Foam::fvMesh& mesh, const InitialState& initial);

// A field of the running solver, else one read from the current time's folder, else null.
Foam::tmp<Foam::volScalarField> findField(const Foam::fvMesh& mesh, const Foam::word& name);

// An unregistered field of zeros.
Foam::tmp<Foam::volScalarField> newField(const Foam::fvMesh& mesh, const Foam::word& name,
                                         const Foam::dimensionSet& dimensions);

// Gives each boundary face that has no fixed value that of its cell, for sampling and ParaView.
void copyCellsToPatches(Foam::volScalarField& field);

inline std::span<double> cellsOf(Foam::volScalarField& field)
{
    return {field.primitiveFieldRef().data(), static_cast<std::size_t>(field.size())};
}

// The cells of all ranks, in the grid's order. The mesh must not be refined.
std::vector<double> onGrid(const Foam::volScalarField& field);

// A field's cells, on the tiles.
TiledField<double> onTiles(const Foam::volScalarField& field);

// Writes a field at the current time, with the values of the tiles' slots.
void writeField(const Foam::fvMesh& mesh, const Foam::word& name,
                const Foam::dimensionSet& dimensions, const std::function<double(Slot)>& valueAt);

} // namespace meltTrack
