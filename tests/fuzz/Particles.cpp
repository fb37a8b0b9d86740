// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/Harness.hpp"
#include "meltFlow/PowderBed.hpp"

void meltTrack::readInput(std::string_view input)
{
    const Domain domain(Grid({{{0, 5e-4, 1e-3}, {0, 2e-4, 4e-4}, {-1e-4, 0, 2e-4}}}));
    std::vector<Particle> particles;
    isAccepted([&] { particles = readParticles(saved("dump", input), domain); });
    for (const auto& [centre, radius] : particles)
    {
        require(radius > 0 && distance(centre, {}) < 1, "a particle lies near the mesh");
    }
}
