// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <functional>

namespace meltTrack
{

class Entries;

// What arrives at a bead.
struct Feed
{
    static Feed read(const Entries& bead, double density, double ambient);

    double volumeRate; // m3/s that join it; 0 if its size is given instead
    double temperature;
    bool isWire;
};

// The cross-section of added metal, centred on the path and standing on it.
struct Bead
{
    enum class Shape
    {
        box,
        parabola,
        cosine,
        arc
    };

    // The speed is 0 unless it is steady. The width that the source melts is asked for only where
    // the bead's own is to be predicted.
    static Bead read(const Entries& entries, const Feed& feed, double speed,
                     const std::function<double()>& meltedWidth);

    // At a distance from the path of up to half the width.
    double heightAt(double across) const;
    double area() const;

    // The spacing at which the overlap of two beads just fills the valley between their tops.
    double flatHatch() const { return area() / height; }

    // How far it reaches below its path, to fill the valleys of the layer before.
    double skirt() const { return 1.5 * height; }

    Shape shape = Shape::box;
    double width = 0;
    double height = 0;
    double temperature = 0; // of the feedstock as it arrives
    bool isWire = false;    // so it is just as long as the travel
};

} // namespace meltTrack
