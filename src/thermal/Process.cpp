// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Process.hpp"

#include "io/Entries.hpp"
#include "thermal/BeadCut.hpp"

#include <limits>

namespace meltTrack
{

Process Process::read(const Entries& entries)
{
    entries.allowOnly({"material", "surface", "sources"});
    Process process;
    process.material = std::make_shared<Material>(entries.section("material"));
    if (entries.has("surface"))
    {
        process.surface = SurfaceEntries::read(entries.section("surface")).over({});
    }
    const Entries sources = entries.section("sources");
    for (const std::string& name : sources.keys())
    {
        const Entries section = sources.section(name);
        const Source& source =
            process.sources.emplace_back(Source::read(name, section, process.surface.ambient));
        if (std::abs(source.start[vertical] - process.plateTop()) > 1e-9)
        {
            section.reject("path", "must lie at the first source's height");
        }
        if (source.bead && process.sources.size() > 1)
        {
            section.reject("bead", "is allowed for the first source only");
        }
    }
    return process;
}

double Process::plateTop() const
{
    return sources.empty() ? std::numeric_limits<double>::max() : sources.front().start[vertical];
}

Metal Process::metalIn(const Box& cell, double time) const
{
    if (cell.centre()[vertical] < plateTop())
    {
        return Metal::filling(cell);
    }
    return depositor() != nullptr ? cutBead(beadOutline(*depositor(), time), *depositor(), cell)
                                  : Metal{};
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
