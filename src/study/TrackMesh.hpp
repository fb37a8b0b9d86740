// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/Grading.hpp"
#include "study/SteadyPool.hpp"
#include "thermal/Domain.hpp"
#include "thermal/Process.hpp"

namespace meltTrack
{

// A graded half model of a thick plate, for one straight track from the origin along x. It is fine
// where the pool is at the end, and just large enough to pass for a half space.
struct TrackMesh
{
    // For the first source and a pool of about these sizes. A fineness of 2 halves the cells.
    static TrackMesh around(const Process& process, double initialTemperature, Sizes pool,
                            double fineness);

    // Each cell cut into this many along each axis.
    TrackMesh refined(int cuts) const;

    // With an exposed top, and insulated walls unless it is a whole plate.
    Domain domain() const;

    long cellCount() const;

    // Fails above `mostCells`, with some advice.
    void checkSize(const std::string& advice) const;

    static constexpr long mostCells = 20'000'000;

    // How often the pool is measured in the track's duration.
    static constexpr int sampleCount = 100;

    Vec3 corner{};
    std::array<std::vector<Grading>, 3> axes;
    double cellSize = 0; // across the pool
    double duration = 0;

    // Instead of half of a thick one, a whole plate that is exposed all round.
    bool isWholePlate = false;
    std::optional<double> clampH{}; // W/(m2 K), to a table under it
};

} // namespace meltTrack
