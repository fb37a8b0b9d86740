// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/LeastSquares.hpp"
#include "study/CalibrationPlan.hpp"

namespace meltTrack
{

// Simulates a calibration's experiments.
class Replica
{
public:
    // Checks every experiment, and runs none.
    Replica(const CalibrationPlan& plan, const Study& study);

    // Whether some meshes are sized, and so can also be coarse and quick.
    bool hasRoughMeshes() const { return hasRoughMeshes_; }

    // Sizes the meshes for the pools at these values. They then stay, which keeps the results
    // smooth. Returns whether any pool differs much from the one that its mesh was for.
    bool resize(std::span<const double> shares);

    // The value of each reading, for each set of shares. A size below zero says by what share of
    // the measured one its track is too cold to melt.
    Matrix simulate(const Matrix& sets, bool isRough);

    // Of each experiment, in the last set that was simulated.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }

private:
    struct Run;

    Run prepare(std::span<const double> shares, std::size_t experiment) const;
    void solve(std::vector<Run>& runs, bool isRough);

    const CalibrationPlan* plan_;
    const Study* study_;
    bool hasRoughMeshes_;
    std::optional<Runner> runner_;
    std::vector<Sizes> pools_;
    std::vector<std::optional<std::array<TrackMesh, 2>>> meshes_; // as asked for, and rough
    std::vector<Verdict> verdicts_;
};

} // namespace meltTrack
