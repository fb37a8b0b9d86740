// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Setting.hpp"

#include <numbers>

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
    radiusColumn, // m
    pecletColumn,
    amplitudeColumn, // the setting's potential scale over the window's
    initialTemperatureColumn,
    firstParameterColumn // each from -1 to 1
};

// What makes a window's quantities about one in size. All of it follows from the case.
struct NetworkScales
{
    explicit NetworkScales(const ProcessWindow& window);

    // The potential one radius from a resting point source in a full space; near the pool's own.
    template <class Value>
    static Value potentialOf(const Value& absorbedPower, const Value& radius)
    {
        return absorbedPower / (radius * (4 * std::numbers::pi));
    }

    // A level is the Kirchhoff potential of the window's own material, in units of `potential` from
    // its value at the window's own initial temperature.
    double levelAt(double temperature) const
    {
        return (material->potentialAt(temperature) - zeroPotential) / potential;
    }
    double temperatureAt(double level) const
    {
        return material->temperature(
            material->enthalpyAtPotential(zeroPotential + level * potential));
    }

    // T is straight in the level outside these.
    std::array<double, 2> levelRange() const;

    std::shared_ptr<const Material> material;
    double zeroPotential;
    double time;        // s
    double potential;   // W/m
    double radius;      // m
    double diffusivity; // m2/s, halfway to melting
};

// What a point's columns need of its setting. Value is a number or a tensor.
template <class Value>
struct TrackNumbers
{
    // From a point in track coordinates: the columns before the parameters'.
    std::array<Value, firstParameterColumn> columns(const NetworkScales& scales,
                                                    const std::array<Value, 3>& at,
                                                    const Value& time, const Value& timeOn) const
    {
        const Value travelled = speed * timeOn;
        const Value perRadius = 1.0 / radius;
        return {(at[0] - travelled) * perRadius,
                at[1] * perRadius,
                at[2] * perRadius,
                travelled * perRadius,
                beadWidth * perRadius * 0.5,
                beadHeight * perRadius,
                time / scales.time,
                (time - timeOn) / scales.time,
                radius,
                speed * radius / (conductivityRatio * scales.diffusivity),
                NetworkScales::potentialOf(absorbedPower, radius) /
                    (conductivityRatio * scales.potential),
                initialTemperature};
    }

    Value absorbedPower;
    Value radius;
    Value speed;
    Value beadWidth;
    Value beadHeight;
    Value initialTemperature;
    Value conductivityRatio;
};

template <class Value>
Value parameterColumn(const Parameter& parameter, const Value& value)
{
    return (value - parameter.low) * (2 / (parameter.high - parameter.low)) - 1;
}

// A list of points in space, time and settings, one row each.
class Points
{
public:
    Points(const ProcessWindow& window, const NetworkScales& scales)
        : window_(&window), scales_(scales)
    {
    }

    void add(const Setting& setting, const Vec3& point, double time);
    void clear() { values_.clear(); }

    std::size_t columnCount() const { return firstParameterColumn + window_->parameters().size(); }
    std::size_t size() const { return values_.size() / columnCount(); }
    const float* data() const { return values_.data(); }

private:
    const ProcessWindow* window_;
    NetworkScales scales_;
    std::vector<float> values_;
};

} // namespace meltTrack
