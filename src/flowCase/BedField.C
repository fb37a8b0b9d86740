// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowCase/BedField.H"

#include "io/Entries.hpp"
#include "io/Error.hpp"
#include "meltCase/Dictionaries.H"
#include "meltCase/EarlierResults.H"
#include "meltCase/MeltCase.H"
#include "meltCase/TrackRun.H"
#include "meltFlow/PowderBed.hpp"

#include <numeric>

namespace meltTrack
{

namespace
{

bool hasParticles(const Foam::fvMesh& mesh)
{
    return processOf(mesh).powder && propertiesOf(mesh).section("powder").has("particles");
}

std::vector<Particle> particlesOf(const Foam::fvMesh& mesh, const Part& part)
{
    if (!hasParticles(mesh))
    {
        propertiesOf(mesh).reject("powder", "needs a thickness and particles for a bed, as in "
                                            "particles { diameters (20e-6 60e-6); }");
    }
    return layBed(part, propertiesOf(mesh).section("powder"));
}

} // namespace

std::vector<double> initialFill(const Foam::fvMesh& mesh, const Part& part)
{
    const Foam::tmp<Foam::volScalarField> field = findField(mesh, metalFieldName);
    if (!field)
    {
        return fillOf(part,
                      part.process().powder ? particlesOf(mesh, part) : std::vector<Particle>());
    }
    const std::string file = field().objectPath();
    std::vector<double> fill = onGrid(field());
    if (const auto [lowest, highest] = std::ranges::minmax(fill);
        lowest < -1e-6 || highest > 1 + 1e-6 || highest < 0.5)
    {
        fail("{}: must lie between 0 and 1 and hold some metal, but spans {:g} to {:g}", file,
             lowest, highest);
    }
    if (hasParticles(mesh) &&
        !std::ranges::equal(fill, fillOf(part, particlesOf(mesh, part)),
                            [](double a, double b) { return std::abs(a - b) < 1e-3; }))
    {
        fail(
            "{}: is not the bed of powder/particles. Run powderBed again, or remove one of the two",
            file);
    }
    return fill;
}

void writeBed(const Foam::fvMesh& mesh, bool overwrite)
{
    const Foam::Time& runTime = mesh.time();
    const Part part = checkedPart(gridOf(mesh).domain(), processOf(mesh), runTime);
    const Cubes cubes(part.domain());
    const std::vector<Particle> particles = particlesOf(mesh, part);
    const std::vector<double> fill = fillOf(part, particles);

    const Foam::tmp<Foam::volScalarField> field = newField(mesh, metalFieldName, Foam::dimless);
    field.ref().instance() = "0";
    std::ranges::transform(gridOf(mesh).firstGridCells(), cellsOf(field.ref()).begin(),
                           [&](std::uint32_t cell) { return fill[cell]; });
    copyCellsToPatches(field.ref());
    Foam::OStringStream text(runTime.writeFormat());
    field().writeHeader(text);
    field().writeData(text);
    const Path file = field().objectPath().c_str();
    const Output output{file, [&](const Path& target) { writeText(target, text.str()); }};
    overwrite ? output.second(file) : writeKeepingEarlier(caseFolder(runTime), {output});

    const double layers = std::reduce(fill.begin(), fill.end()) /
                          static_cast<double>(cubes.cells().face(bottomSide).size());
    const double metal = (layers - part.plateLayers()) * cubes.width();
    const auto count = std::ranges::count_if(
        particles, [&](const Particle& particle)
        { return cubes.cells().contains(part.grid().cellAt(particle.centre)); });
    Foam::Info << fmt::format("Wrote {}: {} particles, which hold {:.3g} um of metal, or {:.3g} of "
                              "the layer\n",
                              file.string(), count, 1e6 * metal,
                              metal / part.process().powder->thickness())
                      .c_str();
}

} // namespace meltTrack
