// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/MeltCase.H"

#include "io/Error.hpp"
#include "meltCase/ExposedPatchField.H"
#include "meltCase/FoamRanks.H"
#include "thermal/CaseRecord.hpp"
#include "thermal/SetupCheck.hpp"

#include "MeshObject.H"
#include "coupledFvPatch.H"

#include <nlohmann/json.hpp>

namespace Foam
{

// Each part is made when it is first asked for.
class SharedCase : public MeshObject<fvMesh, GeometricMeshObject, SharedCase>
{
public:
    TypeName("meltTrackCase");

    explicit SharedCase(const fvMesh& mesh) : MeshObject(mesh) {}

    mutable std::unique_ptr<meltTrack::MeshGrid> grid;
    mutable std::unique_ptr<meltTrack::Entries> properties;
    mutable std::unique_ptr<meltTrack::Process> process;
    mutable std::unique_ptr<meltTrack::TiledMesh> tiled;
};

defineTypeNameAndDebug(SharedCase, 0);

} // namespace Foam

namespace meltTrack
{

namespace
{

void checkKelvin(double lowest, const std::string& where)
{
    if (!(lowest >= lowestKelvin))
    {
        fail("{}: temperatures are in kelvin and must be at least {}, but one is {:g}", where,
             lowestKelvin, lowest);
    }
}

void addPatch(std::vector<FaceGroup>& groups, const Foam::fvPatchScalarField& field,
              const std::string& where)
{
    const Foam::polyPatch& patch = field.patch().patch();
    const std::string& type = field.type();
    if (const auto* exposed = Foam::isA<Foam::ExposedPatchField>(field))
    {
        groups.push_back(
            {{.kind = Boundary::Kind::exposed, .surface = exposed->overrides()}, patch.range()});
    }
    else if (type == "fixedValue")
    {
        for (Foam::label i = 0; i < field.size(); ++i)
        {
            checkKelvin(field[i], where);
            if (i == 0 || field[i] != field[i - 1])
            {
                groups.push_back(
                    {{.kind = Boundary::Kind::fixedTemperature, .temperature = field[i]},
                     {patch.start() + i, 0}});
            }
            ++groups.back().faces.size();
        }
    }
    else if (type != "zeroGradient" && type != "symmetry" && type != "symmetryPlane" &&
             type != "empty" && type != "processor")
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
    std::unique_ptr<MeshGrid>& grid = Foam::SharedCase::New(mesh).grid;
    return grid ? *grid : *(grid = std::make_unique<MeshGrid>(mesh));
}

const Process& processOf(const Foam::fvMesh& mesh)
{
    const Foam::SharedCase& shared = Foam::SharedCase::New(mesh);
    if (!shared.process)
    {
        shared.properties = std::make_unique<Entries>(readProperties(mesh.time()));
        shared.process = std::make_unique<Process>(Process::read(*shared.properties));
    }
    return *shared.process;
}

const Entries& propertiesOf(const Foam::fvMesh& mesh)
{
    processOf(mesh);
    return *Foam::SharedCase::New(mesh).properties;
}

TiledMesh::TiledMesh(const MeshGrid& grid, bool areStriped)
    : tiles(grid.domain(), foamRanks(), areStriped), courier(tiles, grid.firstGridCells())
{
}

const TiledMesh& tiledMeshOf(const Foam::fvMesh& mesh, bool areStriped)
{
    std::unique_ptr<TiledMesh>& tiled = Foam::SharedCase::New(mesh).tiled;
    return tiled ? *tiled : *(tiled = std::make_unique<TiledMesh>(gridOf(mesh), areStriped));
}

Part checkedPart(const Domain& domain, const Process& process, const Foam::Time& runTime)
{
    const Part part(domain, process);
    inContext(propertiesFile(runTime).string(), [&] { checkSetup(part); });
    return part;
}

Domain domainWith(const Foam::volScalarField& temperature)
{
    const std::string file = temperature.objectPath();
    if (temperature.dimensions() != Foam::dimTemperature)
    {
        fail("{}: dimensions must be those of a temperature, [0 0 0 1 0 0 0]", file);
    }
    // A written field has 0 where there is no metal.
    const bool mayHaveGaps = temperature.instance() != "0";
    for (const double value : temperature.primitiveField())
    {
        if (value != 0 || !mayHaveGaps)
        {
            checkKelvin(value, file);
        }
    }
    const MeshGrid& grid = gridOf(temperature.mesh());
    std::vector<FaceGroup> groups;
    for (const Foam::fvPatchScalarField& field : temperature.boundaryField())
    {
        addPatch(groups, field, fmt::format("{}, patch {}", file, field.patch().name().c_str()));
    }
    Domain domain = grid.domain();
    grid.setBoundaries(domain, groups);
    return domain;
}

InitialState readInitialState(const Foam::fvMesh& mesh)
{
    const Foam::volScalarField temperature(fieldFile(mesh, "T", "0"), mesh);
    return {domainWith(temperature),
            {Foam::gMin(temperature.primitiveField()), Foam::gMax(temperature.primitiveField())}};
}

Json readCaseRecord(const Foam::fvMesh& mesh, const InitialState& initial)
{
    return recordCase(propertiesOf(mesh).json(), initial.domain, initial.temperatures);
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
    field.boundaryFieldRef().evaluateCoupled<Foam::coupledFvPatch>();
}

std::vector<double> onGrid(const Foam::volScalarField& field)
{
    const MeshGrid& grid = gridOf(field.mesh());
    std::vector<double> values(grid.domain().grid().cells().size());
    for (Foam::label i = 0; i < field.size(); ++i)
    {
        values[grid.firstGridCells()[i]] = field[i];
    }
    foamRanks().sum(values);
    return values;
}

TiledField<double> onTiles(const Foam::volScalarField& field)
{
    return tiledMeshOf(field.mesh())
        .courier.collect({field.primitiveField().cdata(), static_cast<std::size_t>(field.size())});
}

void writeField(const Foam::fvMesh& mesh, const Foam::word& name,
                const Foam::dimensionSet& dimensions, const std::function<double(Slot)>& valueAt)
{
    const Foam::tmp<Foam::volScalarField> field = newField(mesh, name, dimensions);
    tiledMeshOf(mesh).courier.deliver(valueAt, cellsOf(field.ref()));
    copyCellsToPatches(field.ref());
    if (!field().write())
    {
        fail("{}: cannot be written", field().objectPath().c_str());
    }
}

} // namespace meltTrack
