// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/MeltCase.H"

#include "io/Error.hpp"
#include "meltCase/ExposedPatchField.H"
#include "thermal/CaseRecord.hpp"

#include "MeshObject.H"

#include <nlohmann/json.hpp>

namespace Foam
{

class SharedGrid : public MeshObject<fvMesh, GeometricMeshObject, SharedGrid>
{
public:
    TypeName("meltTrackGrid");

    explicit SharedGrid(const fvMesh& mesh) : MeshObject(mesh), grid(mesh) {}

    meltTrack::MeshGrid grid;
};

class SharedProcess : public MeshObject<fvMesh, GeometricMeshObject, SharedProcess>
{
public:
    TypeName("meltTrackProcess");

    explicit SharedProcess(const fvMesh& mesh)
        : MeshObject(mesh),
          process(meltTrack::Process::read(meltTrack::readProperties(mesh.time())))
    {
    }

    meltTrack::Process process;
};

defineTypeNameAndDebug(SharedGrid, 0);
defineTypeNameAndDebug(SharedProcess, 0);

} // namespace Foam

namespace meltTrack
{

namespace
{

void checkKelvin(const Foam::scalarField& values, const std::string& where)
{
    if (!values.empty() && !(Foam::min(values) >= lowestKelvin))
    {
        fail("{}: temperatures are in kelvin and must be at least {}, but one is {:g}", where,
             lowestKelvin, Foam::min(values));
    }
}

void setPatch(Domain& domain, const MeshGrid& grid, const Foam::fvPatchScalarField& field,
              const std::string& where)
{
    const Foam::polyPatch& patch = field.patch().patch();
    const std::string& type = field.type();
    if (const auto* exposed = Foam::isA<Foam::ExposedPatchField>(field))
    {
        const int condition =
            domain.addCondition({.kind = Boundary::Kind::exposed, .surface = exposed->overrides()});
        for (const Foam::label face : patch.range())
        {
            grid.setBoundary(domain, face, condition);
        }
    }
    else if (type == "fixedValue")
    {
        checkKelvin(field, where);
        int condition = 0;
        for (Foam::label i = 0; i < field.size(); ++i)
        {
            if (i == 0 || field[i] != field[i - 1])
            {
                condition = domain.addCondition(
                    {.kind = Boundary::Kind::fixedTemperature, .temperature = field[i]});
            }
            grid.setBoundary(domain, patch.start() + i, condition);
        }
    }
    else if (type != "zeroGradient" && type != "symmetry" && type != "symmetryPlane" &&
             type != "empty")
    {
        fail("{}: the type {} is not supported; use exposed, zeroGradient, fixedValue, symmetry, "
             "symmetryPlane or empty",
             where, type);
    }
}

Foam::IOobject fieldFile(const Foam::fvMesh& mesh, const Foam::word& name, const Foam::word& time)
{
    return {name,
            time,
            mesh,
            Foam::IOobject::MUST_READ,
            Foam::IOobject::NO_WRITE,
            Foam::IOobject::NO_REGISTER};
}

} // namespace

const MeshGrid& gridOf(const Foam::fvMesh& mesh)
{
    return Foam::SharedGrid::New(mesh).grid;
}

const Process& processOf(const Foam::fvMesh& mesh)
{
    return Foam::SharedProcess::New(mesh).process;
}

CaseState readState(const Foam::volScalarField& temperature)
{
    const std::string file = temperature.objectPath();
    if (temperature.dimensions() != Foam::dimTemperature)
    {
        fail("{}: dimensions must be those of a temperature, [0 0 0 1 0 0 0]", file);
    }
    checkKelvin(temperature.primitiveField(), file);
    const MeshGrid& grid = gridOf(temperature.mesh());
    CaseState state{grid.domain(), grid.inGridOrder(temperature.primitiveField())};
    for (const Foam::fvPatchScalarField& field : temperature.boundaryField())
    {
        setPatch(state.domain, grid, field,
                 fmt::format("{}, patch {}", file, field.patch().name().c_str()));
    }
    return state;
}

CaseState readInitialState(const Foam::fvMesh& mesh)
{
    return readState(Foam::volScalarField(fieldFile(mesh, "T", "0"), mesh));
}

Json readCaseRecord(const Foam::fvMesh& mesh, const CaseState& initial)
{
    processOf(mesh); // for errors that name the line
    return recordCase(readProperties(mesh.time()).json(), initial.domain, initial.temperature);
}

Foam::tmp<Foam::volScalarField> findField(const Foam::fvMesh& mesh, const Foam::word& name)
{
    if (const auto* field = mesh.cfindObject<Foam::volScalarField>(name))
    {
        return *field;
    }
    Foam::IOobject file = fieldFile(mesh, name, mesh.time().timeName());
    if (file.typeHeaderOk<Foam::volScalarField>())
    {
        return Foam::tmp<Foam::volScalarField>::New(file, mesh);
    }
    return nullptr;
}

Foam::tmp<Foam::volScalarField> newField(const Foam::fvMesh& mesh, const Foam::word& name,
                                         const Foam::dimensionSet& dimensions)
{
    return Foam::volScalarField::New(name, Foam::IOobject::NO_REGISTER, mesh,
                                     Foam::dimensionedScalar(dimensions, Foam::Zero));
}

void copyCellsToPatches(Foam::volScalarField& field)
{
    for (Foam::fvPatchScalarField& patch : field.boundaryFieldRef())
    {
        if (patch.type() != "fixedValue")
        {
            patch == patch.patchInternalField();
        }
    }
}

} // namespace meltTrack
