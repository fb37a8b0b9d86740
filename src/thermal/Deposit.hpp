// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include <span>

namespace meltTrack
{

// The solver's work on the bead, and on the plate cells that it covers: growth, losses, and
// conduction across every face that has bead on one side. Energies are in joules.
class Deposit
{
public:
    Deposit(const Part& part, double time);

    // The plate cells whose losses are reckoned here.
    std::vector<std::size_t> coveredPlateCells() const;

    // Sets the bead laid so far to the feedstock's enthalpy, and returns its volume.
    double fillWithFeedstock(std::span<double> enthalpy) const;

    // Grows the bead up to a time, diluting its cells with feedstock. Returns the added volume.
    double grow(double time, std::span<double> enthalpy, std::span<double> potential);

    // Returns the energy lost.
    double applyLosses(double step, std::span<double> enthalpy,
                       std::span<const double> potential) const;

    // Comes after all other changes of the bead's enthalpy in a step.
    void conduct(double step, std::span<double> enthalpy, std::span<const double> potential) const;

    void updatePotential(std::span<const double> enthalpy, std::span<double> potential) const;

    double beadHeat(std::span<const double> enthalpy, double zeroEnthalpy) const;
    double feedEnthalpy() const { return feedEnthalpy_; }

private:
    struct Link
    {
        std::size_t other;
        double conductance;
        double otherVolume;
        bool isImplicit; // towards a fuller cell
    };

    struct Member
    {
        Cell cell{};
        std::size_t index = 0;
        double along = 0; // of the cell's centre on the track
        bool isBead = false;
        bool isFull = false;
        double volume = 0;
        double enthalpyBeforeStep = 0;
        CellLoss loss{};
        std::vector<Link> links{}; // each face belongs to its emptier cell
    };

    void refresh(Member& member, double time) const;
    double exchange(const Link& link, double step) const;
    void conductImplicitly(const Member& member, double step, std::span<double> enthalpy,
                           std::span<const double> potential) const;

    const Part* part_;
    double feedEnthalpy_ = 0;
    double frontMargin_ = 0; // cells further than this from the front cannot change
    double front_ = 0;
    std::vector<Member> members_; // in order along the track
};

} // namespace meltTrack
