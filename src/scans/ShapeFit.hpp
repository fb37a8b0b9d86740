// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "scans/Section.hpp"
#include "thermal/beads/Bead.hpp"

#include <string>

namespace meltTrack
{

// A shape of the solver's, in the scan's units.
struct PlacedBead
{
    // Zero beside the bead.
    double heightAt(double across) const;
    double meanSquareError(const Section& section) const;

    Bead bead;
    double centre = 0;
};

struct ShapeFit
{
    PlacedBead best; // by least squares
    double mse;
    PlacedBead threePoint; // through both toes and the top
    double threePointMse;
};

// The parabola, the cosine and the arc, best first.
std::vector<ShapeFit> fitShapes(const Section& section);

// By Bead::Shape, as the solver's `bead` spells them.
const std::vector<std::string>& shapeNames();

} // namespace meltTrack
