// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/ProcessWindow.hpp"

namespace meltTrack
{

// The columns of a point as the network takes it. Lengths are in beam radii, in the beam's frame.
enum PointColumn
{
    aheadColumn,
    acrossColumn,
    heightColumn,
    travelledColumn,
    beadHalfWidthColumn,
    beadHeightColumn,
    timeColumn, // this and the next in units of the window's time scale
    coolingTimeColumn,
    amplitudeColumn,     // the setting's potential scale over the window's
    firstParameterColumn // each from -1 to 1
};

// What makes a window's quantities about one in size. All of it follows from the case.
struct Scales
{
    explicit Scales(const ProcessWindow& window);

    double time;      // s
    double potential; // W/m
    double radius;    // m
};

// A list of points in space, time and settings, one row each.
class Points
{
public:
    Points(const ProcessWindow& window, const Scales& scales) : window_(&window), scales_(scales) {}

    void add(const Setting& setting, const Vec3& point, double time);
    void addRow(const Points& other, std::size_t row);
    void clear() { values_.clear(); }

    std::size_t columnCount() const { return firstParameterColumn + window_->parameters().size(); }
    std::size_t size() const { return values_.size() / columnCount(); }
    const float* data() const { return values_.data(); }

private:
    const ProcessWindow* window_;
    Scales scales_;
    std::vector<float> values_;
};

} // namespace meltTrack
