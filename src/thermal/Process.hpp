// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Material.hpp"
#include "thermal/Source.hpp"
#include "thermal/SurfaceLoss.hpp"

#include <memory>
#include <string>
#include <vector>

namespace meltTrack
{

// What constant/meltTrackProperties says. Copies share the material's tables.
struct Process
{
    // The material section must be complete; the caller merges in a library's entries.
    static Process read(const Entries& entries);

    // The source that lays a bead, or null.
    const Source* depositor() const
    {
        return !sources.empty() && sources.front().bead ? &sources.front() : nullptr;
    }

    // Without a source there is no plate surface, and the whole mesh is metal.
    double plateTop() const;

    // The plate and bead within a box.
    Metal metalIn(const Box& cell, double time) const;

    // The numbers that can vary between runs on one mesh and material, by their key path.
    std::vector<std::pair<std::string, double*>> variableEntries();

    std::shared_ptr<const Material> material;
    Surface surface;
    std::vector<Source> sources;
};

} // namespace meltTrack
