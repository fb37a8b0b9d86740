// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/beads/Bead.hpp"

#include "io/Entries.hpp"
#include "thermal/beads/Spreading.hpp"

#include <boost/math/tools/roots.hpp>
#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

using std::numbers::pi;

double arcRadius(const Bead& bead)
{
    return (bead.width * bead.width / 4 + bead.height * bead.height) / (2 * bead.height);
}

// Gives the bead an area by its width or its height, whichever is still zero.
void fitToArea(Bead& bead, double area)
{
    double& size = bead.width == 0 ? bead.width : bead.height;
    const double ofBox = area / (bead.width + bead.height);
    const auto excess = [&](double trial)
    {
        size = trial;
        return bead.area() - area;
    };
    // Every shape holds more than half of its box.
    size = boost::math::tools::bisect(excess, 0.99 * ofBox, 2 * ofBox,
                                      boost::math::tools::eps_tolerance<double>())
               .first;
}

double predictedWidth(const Entries& entries, double area, double meltedWidth)
{
    const double angle = entries.numberOr("contactAngle", 90);
    if (angle < 5 || angle > 90)
    {
        entries.reject("contactAngle", "must lie between 5 and 90 degrees");
    }
    return std::hypot(meltedWidth, restingWidth(area, angle * pi / 180));
}

void sizeFromFeed(Bead& bead, const Entries& entries, double area,
                  const std::function<double()>& meltedWidth)
{
    const std::string key = bead.isWire ? "wireFeed" : "feedRate";
    bead.width = entries.numberOr("width", 0, Range::positive);
    bead.height = entries.numberOr("height", 0, Range::positive);
    if ((bead.width > 0 && bead.height > 0) || area == 0)
    {
        entries.reject(key, "needs one speed wherever the beam is on, and not both a width and a "
                            "height");
    }
    if (bead.width + bead.height == 0)
    {
        bead.width = predictedWidth(entries, area, meltedWidth());
    }
    fitToArea(bead, area);
    if (std::max(bead.width, bead.height) > 100 * std::min(bead.width, bead.height))
    {
        entries.reject(key, fmt::format("gives a bead {:g} m wide and {:g} m high; its unit is {}",
                                        bead.width, bead.height, bead.isWire ? "m/s" : "kg/s"));
    }
}

double wireVolumeRate(const Entries& bead)
{
    const double diameter = bead.number("wireDiameter", Range::positive);
    const double feed = bead.number("wireFeed", Range::positive);
    if (bead.has("feedRate"))
    {
        bead.reject("feedRate", "cannot stand beside a wire, which sets it");
    }
    if (diameter > 0.01)
    {
        bead.reject("wireDiameter", "must be in metres, and at most 0.01");
    }
    if (feed > 0.75)
    {
        bead.reject("wireFeed", "must be in m/s, and at most 0.75, which is 45 m/min");
    }
    return pi / 4 * diameter * diameter * feed;
}

} // namespace

Feed Feed::read(const Entries& bead, double density, double ambient)
{
    bead.allowOnly({"shape", "width", "height", "feedRate", "wireDiameter", "wireFeed", "catchment",
                    "contactAngle", "temperature"});
    const bool isWire = bead.has("wireDiameter") || bead.has("wireFeed");
    const double fed =
        isWire ? wireVolumeRate(bead) : bead.numberOr("feedRate", 0, Range::positive) / density;
    const double caught = fed * bead.numberOr("catchment", 1, Range::fraction);
    if (bead.has("catchment") && caught == 0)
    {
        bead.reject("catchment", "needs a feedRate or a wire, and must be above zero");
    }
    return {caught, bead.numberOr("temperature", ambient, Range::kelvin), isWire};
}

Bead Bead::read(const Entries& entries, const Feed& feed, double speed,
                const std::function<double()>& meltedWidth)
{
    Bead bead;
    bead.shape = static_cast<Shape>(entries.choice("shape", {"box", "parabola", "cosine", "arc"}));
    bead.temperature = feed.temperature;
    bead.isWire = feed.isWire;
    if (entries.has("contactAngle") && (entries.has("width") || entries.has("height")))
    {
        entries.reject("contactAngle", "is for a bead whose width and height are left to predict");
    }
    if (feed.volumeRate > 0)
    {
        sizeFromFeed(bead, entries, speed > 0 ? feed.volumeRate / speed : 0, meltedWidth);
    }
    else
    {
        bead.width = entries.number("width", Range::positive);
        bead.height = entries.number("height", Range::positive);
    }
    if (bead.shape == Shape::arc && bead.height > (1 + 1e-9) * bead.width / 2)
    {
        entries.reject("shape", "arc must not be higher than half its width");
    }
    return bead;
}

double Bead::heightAt(double across) const
{
    const double share = 2 * across / width;
    switch (shape)
    {
    case Shape::parabola:
        return height * (1 - share * share);
    case Shape::cosine:
        return height * std::cos(pi / 2 * share);
    case Shape::arc:
    {
        const double radius = arcRadius(*this);
        return std::sqrt(std::max(0.0, radius * radius - across * across)) - radius + height;
    }
    default:
        return height;
    }
}

double Bead::area() const
{
    switch (shape)
    {
    case Shape::parabola:
        return 2.0 / 3 * width * height;
    case Shape::cosine:
        return 2 / pi * width * height;
    case Shape::arc:
    {
        const double radius = arcRadius(*this);
        return radius * radius * 2 * std::atan(2 * height / width) - (radius - height) * width / 2;
    }
    default:
        return width * height;
    }
}

} // namespace meltTrack
