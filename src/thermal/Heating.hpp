// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include <map>
#include <span>

namespace meltTrack
{

// Part::heating for all cells under one beam at once, with the depth profiles worked out once.
class Heating
{
public:
    Heating(const Part& part, const Source& source);

    // Heats the metal as it stands at the step's end. Returns the energy absorbed (J).
    double apply(double from, double to, std::span<double> enthalpy);

    // Of all calls so far (J).
    double offered() const { return offered_; }
    double absorbed() const { return absorbed_; }

private:
    // For each layer from `firstLayer` up: its share of a column's power over its metal's height.
    struct Profile
    {
        int firstLayer = 0;
        std::vector<double> sharePerHeight;
    };
    struct Profiles
    {
        Profile onPlate;
        Profile onBead;
    };

    double heatAround(const Vec3& beam, double beamEnergy, double time, std::span<double> enthalpy);
    Profile makeProfile(const Column& column, bool onBead) const;
    const Profiles* profilesOf(const Cell& cell);
    void heatColumn(Cell cell, const Profiles& profiles, double energy, double time,
                    std::span<double> enthalpy) const;

    const Part* part_;
    const Source* source_;
    std::shared_ptr<const BeamShape> shape_; // turned to `heading_`
    Vec3 heading_;
    double offered_ = 0;
    double absorbed_ = 0;
    std::map<std::pair<int, int>, Profiles> profilesByLayers_;
    std::vector<const Profiles*> profilesByColumn_; // null where there is no plate
    std::array<std::vector<double>, 2> edges_;
    std::vector<double> planeShares_;
};

} // namespace meltTrack
