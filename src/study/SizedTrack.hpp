// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "study/TrackMesh.hpp"

namespace meltTrack
{

// Of meshes that give a pool within a few per cent, in a few hundredths of a second.
constexpr double roughFineness = 0.45;

// Whether a mesh for pools of some sizes still suits another.
bool suits(const Sizes& meshed, const Sizes& pool);

// One straight track on a thick plate, wherever its properties put the path.
class SizedTrack
{
public:
    // Fails unless the process is of that kind.
    SizedTrack(const Entries& properties, double initialTemperature);

    // Finds the pool's sizes by solving on coarse meshes.
    Sizes roughPool() const;

    TrackMesh mesh(const Sizes& pool, double fineness = 1) const;

    // What meltTrackFoam gives for the case with this mesh.
    SteadyPool solve(const TrackMesh& mesh) const;

    const Process& process() const { return process_; }

    // Where the path starts on any such mesh.
    Vec3 start() const { return process_.sources.front().start; }

private:
    Sizes guessPool() const;

    Process process_;
    double initialTemperature_;
};

} // namespace meltTrack
