// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Deposit.hpp"
#include "thermal/Heating.hpp"
#include "thermal/PlateLosses.hpp"
#include "thermal/PlateRuns.hpp"

#include <functional>

namespace meltTrack
{

// Joules for the whole part, of which a half model holds half.
struct EnergyTotals
{
    double absorbed = 0; // from the beams, and with feedstock that is hotter than the surroundings
    double lost = 0;
    double stored = 0;
};

// Explicit finite-volume conduction, dH/dt = laplacian(u) + q. Fields are in the grid's order.
class Conduction
{
public:
    // The part must have passed checkSetup, and outlive the solver. At time 0 the bead starts as
    // feedstock; at a later time it has the given temperature.
    Conduction(const Part& part, std::span<const double> temperature, double time = 0);

    // Takes as many equal steps as stability needs.
    void advanceTo(double time, const std::function<void()>& afterStep = [] {});

    double time() const { return time_; }
    double longestStep() const { return longestStep_; }
    long stepCount() const { return stepCount_; }

    // Cells without metal keep the temperature that they started with.
    double temperature(std::size_t cell) const
    {
        return part_->material().temperature(enthalpy_[cell]);
    }
    std::vector<double> temperatures() const;

    // Since this solver was made. The stored energy is summed from the field.
    EnergyTotals energy() const;

    // Of the energy that the beams offered so far; the rest missed the part.
    double beamShareOnMetal() const;

private:
    void step(double from, double to);
    double heatContent() const;
    std::span<double> potential(int buffer);

    const Part* part_;
    double time_;
    double longestStep_;
    double ambientEnthalpy_;
    PlateRuns plate_;
    Deposit deposit_;
    std::vector<Heating> heating_;
    PlateLosses plateLosses_;

    std::size_t padding_;
    std::vector<double> enthalpy_;
    std::array<std::vector<double>, 2> paddedPotential_; // this step's and the next

    long stepCount_ = 0;
    double initialHeat_ = 0;
    double absorbed_ = 0;
    double lost_ = 0;
};

} // namespace meltTrack
