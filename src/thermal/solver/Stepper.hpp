// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/solver/Growth.hpp"
#include "thermal/solver/Leaper.hpp"
#include "thermal/solver/Solidification.hpp"
#include "thermal/solver/SuperStep.hpp"

namespace meltTrack
{

// Joules for the whole part, of which a half model holds half.
struct EnergyTotals
{
    double absorbed = 0; // from the beams, and with feedstock that is hotter than the surroundings
    double lost = 0;
    double stored = 0;
};

// Where a run starts. The functions are asked about the metal in a rank's own tiles.
struct Start
{
    std::function<double(Slot)> temperature;
    std::function<double(Slot)> peakTemperature{}; // may be empty
    double time = 0;                               // at time 0 the bead starts as feedstock
    double pathTime = 0;
};

// A stretch of time. The paths stand still in it unless their end comes after their start.
struct Stretch
{
    double start;
    double duration;
    double pathStart;
    double pathEnd;
};

// Explicit finite-volume conduction, dH/dt = laplacian(u) + q, one round or long step at a time.
// All ranks must make the same calls.
class Stepper
{
public:
    // It refers to the part and the tiles.
    Stepper(const Part& part, const Tiles& tiles, const Start& start);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    void planRound(const Stretch& round, int stepCount);
    void takeRound(const Stretch& round, int stepCount);

    // Takes one long step instead of the planned round, if that is cheaper. No beam may be on in
    // it, and it changes no temperature by much more than `largestChange`. Returns its length, or
    // 0.
    double trySuperStep(double longest, double largestChange, double shortestStep);

    void spreadPowder(const Pass& pass);

    void recordPeaks() { matter_.recordPeaks(); }
    Solidification& recordSolidification();

    const Matter& matter() const { return matter_; }
    const Schedule& schedule() const { return schedule_; }
    Snapshot temperature() const;
    Snapshot peakTemperature() const; // if peaks are recorded

    // Since the start. The stored energy is summed from the field.
    EnergyTotals energy() const;

    // Of the energy that the beams offered so far; the rest missed the part.
    double beamShareOnMetal() const;

    // How many times this rank has stepped a tile, stages of long steps included.
    long tileSteps() const { return tileSteps_; }

private:
    void conductDue(int slowest, std::span<const double> steps);
    void convertDue(int slowest, std::span<const double> steps, double endTime, double roundTime);
    void settleAll();
    double heatContent() const;

    Matter matter_;
    Stencil stencil_;
    Conversions conversions_;
    Schedule schedule_;
    Halo halo_;
    std::vector<Heating> heating_;
    Growth growth_;
    Leaper leaper_;
    SuperStep superStep_;
    std::optional<Solidification> solidification_;

    std::vector<int> melting_; // tiles whose powder may have fused in this round
    long tileSteps_ = 0;
    double absorbed_ = 0;
    double lost_ = 0;
    double initialHeat_ = 0;
    mutable std::vector<double> heatOfTile_;
    mutable long heatRound_ = -1;
};

} // namespace meltTrack
