// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Process.hpp"

#include "io/Entries.hpp"
#include "thermal/beads/BeadUnion.hpp"

#include <fmt/format.h>

namespace meltTrack
{

namespace
{

constexpr double heightTolerance = 1e-9;

void readMaterials(const Entries& entries, Process& process)
{
    process.material = std::make_shared<Material>(entries.section("material"));
    process.feedstock = entries.has("feedstock")
                            ? std::make_shared<Material>(entries.section("feedstock"))
                            : process.material;
    if (entries.has("surface"))
    {
        const Entries surface = entries.section("surface");
        process.surface = SurfaceEntries::read(surface, {"evaporation"}).over({});
        process.evaporates = surface.flagOr("evaporation", false);
        if (process.evaporates && !(process.material->vapour() && process.feedstock->vapour()))
        {
            surface.reject("evaporation",
                           "needs each material's boilingPoint, vaporisationHeat and molarMass");
        }
    }
    // A table of tracks gives a bare plate as a layer of no thickness.
    if (entries.has("powder") && entries.section("powder").number("thickness") != 0)
    {
        process.powder = std::make_shared<Powder>(entries.section("powder"), process.feedstock,
                                                  process.surface.ambient);
    }
}

std::vector<Pass> passesOf(const Source& source, const Process& process)
{
    std::vector<Pass> passes;
    Vec3 last{};
    source.forEachStroke(
        0, source.duration,
        [&](const Stroke& stroke)
        {
            const Vec3& from = stroke.from;
            const bool hasStopped =
                passes.empty() || stroke.startTime > passes.back().endTime ||
                std::hypot(from[0] - last[0], from[1] - last[1]) > 1e-3 * source.radius;
            const double height = from[vertical];
            if (passes.empty() || std::abs(height - last[vertical]) > heightTolerance ||
                (source.bead && hasStopped))
            {
                const double before = passes.empty() ? process.plateTop : passes.back().height;
                passes.push_back({stroke.startTime, 0, height, process.powder ? before : height});
            }
            passes.back().endTime = stroke.endTime;
            last = stroke.to;
        });
    return passes;
}

// A beam must have metal at its height.
void checkHeights(const Entries& section, const Source& source, const Process& process)
{
    if (source.bead && process.powder)
    {
        section.reject("bead", "cannot be laid in a case with powder");
    }
    source.forEachStroke(
        0, source.duration,
        [&](const Stroke& stroke)
        {
            const double time = (stroke.startTime + stroke.endTime) / 2;
            const double top = process.powder ? process.passAt(time).height : process.plateTop;
            for (const double height : {stroke.from[vertical], stroke.to[vertical]})
            {
                if (!process.laysBeads() && std::abs(height - top) > heightTolerance)
                {
                    section.reject(
                        "path",
                        fmt::format("has the beam on at z = {:g} m while the surface is at "
                                    "z = {:g} m. Several layers need a bead or powder, and "
                                    "layers of powder are level and follow the first source",
                                    height, top));
                }
            }
        });
    for (const Pass& pass : process.passes)
    {
        if (pass.height < pass.solidHeight)
        {
            section.reject(
                "path", fmt::format("goes back down to z = {:g} m, under the powder", pass.height));
        }
    }
}

} // namespace

Process Process::read(const Entries& entries)
{
    entries.allowOnly({"material", "feedstock", "powder", "surface", "sources",
                       "interpassTemperature", "skipping", "flow"});
    Process process;
    readMaterials(entries, process);
    process.skipsWork = entries.flagOr("skipping", true);
    if (entries.has("interpassTemperature"))
    {
        process.interpassTemperature = entries.number("interpassTemperature", Range::kelvin);
    }

    const SourceDefaults defaults{process.surface.ambient, process.material.get(),
                                  process.feedstock.get(),
                                  process.powder ? process.powder->thickness() : 0};
    const Entries sources = entries.section("sources");
    for (const std::string& name : sources.keys())
    {
        process.sources.push_back(Source::read(name, sources.section(name), defaults));
        process.plateTop =
            std::min(process.plateTop,
                     process.sources.back().bounds().low[vertical] - defaults.powderThickness);
    }
    if (!process.sources.empty())
    {
        process.passes = passesOf(process.sources.front(), process);
    }
    for (const Source& source : process.sources)
    {
        checkHeights(sources.section(source.name), source, process);
    }
    if (process.powder && process.sources.empty())
    {
        entries.reject("powder", "needs a source, whose path gives the height of its top");
    }
    if (entries.has("feedstock") && !process.powder && !process.laysBeads())
    {
        entries.reject("feedstock", "needs a bead or powder");
    }
    return process;
}

bool Process::laysBeads() const
{
    return std::ranges::any_of(sources,
                               [](const Source& source) { return source.bead.has_value(); });
}

const Pass& Process::passAt(double time) const
{
    const auto next = std::ranges::lower_bound(passes, time, {}, &Pass::startTime);
    return next == passes.begin() ? *next : *std::prev(next);
}

double Process::solidHeight(const Source& source, double time) const
{
    return powder ? passAt(time).solidHeight : source.position(time)[vertical];
}

Metal Process::metalIn(const Box& cell, double time) const
{
    if (cell.centre()[vertical] < (powder ? passAt(time).height : plateTop))
    {
        return Metal::filling(cell);
    }
    return beadsIn(sources, cell, time);
}

std::vector<std::pair<std::string, double*>> Process::variableEntries()
{
    std::vector<std::pair<std::string, double*>> entries{
        {"surface/h", &surface.h}, {"surface/emissivity", &surface.emissivity}};
    for (Source& source : sources)
    {
        const std::string prefix = "sources/" + source.name + "/";
        entries.insert(entries.end(), {{prefix + "power", &source.power},
                                       {prefix + "absorptivity", &source.absorptivity},
                                       {prefix + "radius", &source.radius},
                                       {prefix + "depth", &source.depth},
                                       {prefix + "speed", &source.speed}});
        if (source.bead)
        {
            entries.insert(entries.end(), {{prefix + "bead/width", &source.bead->width},
                                           {prefix + "bead/height", &source.bead->height}});
        }
    }
    return entries;
}

} // namespace meltTrack
