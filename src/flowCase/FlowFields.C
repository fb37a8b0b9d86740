// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/FlowFields.H"

#include "flowCase/BedField.H"
#include "io/Error.hpp"
#include "meltCase/MeltCase.H"
#include "meltCase/RunRecord.H"
#include "meltCase/TrackRun.H"

namespace meltTrack
{

namespace
{

Foam::IOobject fileOf(const Foam::fvMesh& mesh, const char* name,
                      Foam::IOobject::readOption reading = Foam::IOobject::NO_READ)
{
    return {name, mesh.time().timeName(), mesh, reading, Foam::IOobject::AUTO_WRITE};
}

// The one on disk, although the registry has another of its name.
template <class Field>
Field stored(const Field& like)
{
    Foam::IOobject file(like.name(), like.time().timeName(), like.mesh(), Foam::IOobject::MUST_READ,
                        Foam::IOobject::NO_WRITE, Foam::IOobject::NO_REGISTER);
    if (!file.typeHeaderOk<Field>())
    {
        fail("cannot restart: {} is missing", file.objectPath().c_str());
    }
    return {file, like.mesh()};
}

void spread(const Cubes& cubes, const std::vector<double>& ofGrid, std::vector<double>& padded)
{
    auto value = ofGrid.begin();
    cubes.forEach(cubes.cells(), [&](int cell) { padded[cell] = *value++; });
}

// A temperature of 0 stands for none.
void spreadAsEnthalpy(const FlowState& state, const Foam::volScalarField& temperature,
                      std::vector<double>& padded)
{
    std::vector<double> values = onGrid(temperature);
    for (double& value : values)
    {
        value = value > 0 ? state.setup->material().enthalpyAt(value) : state.ambientEnthalpy;
    }
    spread(state.cubes(), values, padded);
}

} // namespace

FlowFields::FlowFields(const Foam::fvMesh& mesh)
    : temperature_(fileOf(mesh, "T", Foam::IOobject::MUST_READ), mesh),
      metal_(fileOf(mesh, metalFieldName), mesh, Foam::dimensionedScalar(Foam::dimless, 0)),
      peak_(fileOf(mesh, peakFieldName), mesh, Foam::dimensionedScalar(Foam::dimTemperature, 0)),
      pressure_(fileOf(mesh, "p"), mesh, Foam::dimensionedScalar(Foam::dimPressure, 0)),
      gas_(fileOf(mesh, "gas"), mesh, Foam::dimensionedScalar(Foam::dimless, 0)),
      velocity_(fileOf(mesh, "U"), mesh, Foam::dimensionedVector(Foam::dimVelocity, Foam::Zero)),
      faceVelocity_(fileOf(mesh, "Ufaces"), mesh,
                    Foam::dimensionedVector(Foam::dimVelocity, Foam::Zero))
{
    // Until it has values, whoever looks for it must find the file.
    metal_.checkOut();
}

void FlowFields::readRestart(FlowState& state) const
{
    const Foam::fvMesh& mesh = temperature_.mesh();
    if (!RunRecord::hasFreeSurface(mesh))
    {
        fail("cannot restart at t = {:g} s, which meltFlowFoam did not write", state.time);
    }
    FlowTotals::forEach(state.totals, [&](const std::string& name, double& value)
                        { value = RunRecord::exact(mesh, "mesh." + name); });
    spread(state.cubes(), onGrid(stored(metal_)), state.fill);
    spread(state.cubes(), onGrid(stored(pressure_)), state.pressure);
    spread(state.cubes(), onGrid(stored(gas_)), state.gas);
    spreadAsEnthalpy(state, stored(peak_), state.peak);
    const Foam::volVectorField faces = stored(faceVelocity_);
    for (int axis = 0; axis < 3; ++axis)
    {
        spread(state.cubes(), onGrid(faces.component(axis)()), state.velocity[axis]);
    }
}

FlowState FlowFields::read(const FlowSetup& setup) const
{
    FlowState state(setup);
    state.time = temperature_.time().value();
    if (state.time > 0)
    {
        readRestart(state);
    }
    else
    {
        spread(setup.cubes, initialFill(temperature_.mesh(), *setup.part), state.fill);
    }
    spreadAsEnthalpy(state, temperature_, state.enthalpy);
    return state;
}

void FlowFields::update(const FlowState& state)
{
    metal_.checkIn();
    const Cubes& cubes = state.cubes();
    const Material& material = state.setup->material();
    const std::span<const std::uint32_t> places = gridOf(metal_.mesh()).firstGridCells();
    for (Foam::label i = 0; i < metal_.size(); ++i)
    {
        const int cell = cubes.index(cubes.cells().cell(places[i]));
        const bool hasMetal = state.hasMetal(cell);
        metal_[i] = state.fill[cell];
        temperature_[i] = hasMetal ? state.temperature(cell) : 0;
        peak_[i] = hasMetal || state.peak[cell] > state.solidusEnthalpy
                       ? material.temperature(state.peak[cell])
                       : 0;
        pressure_[i] = state.pressure[cell];
        gas_[i] = state.gas[cell];
        for (int axis = 0; axis < 3; ++axis)
        {
            const double* lower = &state.velocity[axis][cell];
            faceVelocity_[i][axis] = *lower;
            velocity_[i][axis] = hasMetal ? (*lower + lower[cubes.stride(axis)]) / 2 : 0;
        }
    }
    for (Foam::volScalarField* field : {&temperature_, &metal_, &peak_, &pressure_})
    {
        copyCellsToPatches(*field);
    }
    for (Foam::fvPatchVectorField& patch : velocity_.boundaryFieldRef())
    {
        patch == patch.patchInternalField();
    }
}

} // namespace meltTrack
