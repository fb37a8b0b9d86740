// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "meltFlow/Cubes.hpp"
#include "thermal/Part.hpp"

namespace meltTrack
{

class Entries;

struct Particle
{
    Vec3 centre;
    double radius;
};

constexpr std::size_t mostParticles = 2'000'000;

// Those of powder/particles in meltTrackProperties: settled on the plate, or read from a file.
// Settled ones also lie beyond the mesh's sides, so that no wall shapes the bed.
std::vector<Particle> layBed(const Part& part, const Entries& powder);

// A LIGGGHTS or LAMMPS dump. Fails on a particle that lies outside the mesh, unless it is behind a
// symmetry plane.
std::vector<Particle> readParticles(const Path& file, const Domain& domain);

// The share of each cell, in the grid's order, that the plate and the particles take.
std::vector<double> fillOf(const Part& part, const std::vector<Particle>& particles);

} // namespace meltTrack
