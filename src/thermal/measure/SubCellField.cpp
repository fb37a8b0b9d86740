// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/measure/SubCellField.hpp"

#include "thermal/measure/LineSamples.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr double sliverShare = 0.25;

} // namespace

SubCellField::SubCellField(const Part& part, double time, const CellBlock& window,
                           std::span<const double> temperature, double solidus)
    : part_(&part),
      time_(time),
      window_(window),
      temperature_(temperature),
      solidus_(solidus),
      solidusPotential_(part.material().potentialAt(solidus)),
      endLayer_(window.end[vertical]),
      memory_(std::make_shared<Memory>(std::vector<const Known*>(window.size())))
{
}

SubCellField SubCellField::below(double height) const
{
    SubCellField solid = *this;
    solid.endLayer_ = part_->grid().nearestPlane(vertical, height);
    return solid;
}

SubCellField SubCellField::movingAlong(const Vec3& heading) const
{
    SubCellField moving = *this;
    moving.heading_ = heading;
    return moving;
}

bool SubCellField::isMetal(const Cell& cell) const
{
    return window_.contains(cell) && temperature(cell) > 0 &&
           (part_->isPlate(cell) || metal(cell).exists());
}

bool SubCellField::isMolten(const Cell& cell) const
{
    return window_.contains(cell) && temperature(cell) > solidus_ && isMetal(cell);
}

const SubCellField::Known& SubCellField::known(const Cell& cell) const
{
    const Known*& found = memory_->ofCell[window_.index(cell)];
    if (found == nullptr)
    {
        found = &memory_->cells.emplace_back(part_->metal(cell, time_),
                                             part_->material().potentialAt(temperature(cell)));
    }
    return *found;
}

// The top of the parabola through a cell and its two neighbours. Where the metal ends the field is
// mirrored, since little or no heat crosses there.
template <class Value>
double SubCellField::crestOf(const Value& value, const Cell& cell, int axis) const
{
    const Metal& own = metal(cell);
    Samples samples{{own.centre[axis], value(cell)}};
    std::array<double, 2> limits{};
    for (int end = 0; end < 2; ++end)
    {
        const int side = 2 * axis + end;
        const Cell other = neighbour(cell, side);
        const double face = own.extent.position(side);
        Sample sample{2 * face - own.centre[axis], samples[0].value};
        if (isMetal(other))
        {
            // A neighbour that covers part of the face counts for that part.
            const Metal& next = metal(other);
            const double contact = next.sideArea[opposite(side)];
            const double share = contact < own.sideArea[side] ? contact / own.sideArea[side] : 1;
            sample = {next.centre[axis], std::lerp(sample.value, value(other), share)};
        }
        samples.push_back(sample);
        limits[end] = isSearched(other) ? samples.back().position : face;
    }
    const auto slopeTo = [&](const Sample& other)
    { return (other.value - samples[0].value) / (other.position - samples[0].position); };
    const double bend =
        (slopeTo(samples[2]) - slopeTo(samples[1])) / (samples[2].position - samples[1].position);
    if (bend >= 0)
    {
        return std::max(interpolate(samples, limits[0]), interpolate(samples, limits[1]));
    }
    const double top =
        (samples[0].position + samples[1].position) / 2 - slopeTo(samples[1]) / (2 * bend);
    return interpolate(samples, std::clamp(top, limits[0], limits[1]));
}

double SubCellField::crest(const Cell& cell, int axis) const
{
    return crestOf([&](const Cell& at) { return potential(at); }, cell, axis);
}

double SubCellField::ridge(Cell cell, int axis) const
{
    for (bool climbed = true; climbed;)
    {
        climbed = false;
        for (int side = 0; side < sideCount; ++side)
        {
            const Cell other = neighbour(cell, side);
            if (axisOf(side) != axis && isSearched(other) && temperature(other) > temperature(cell))
            {
                cell = other;
                climbed = true;
            }
        }
    }
    const int inner = axis == vertical ? 1 : vertical;
    return crestOf([&](const Cell& at) { return crest(at, inner); }, cell, 3 - axis - inner);
}

// Finds the solidus on the cubic through two cells on each side of it, or as many as there are.
template <class Value>
double SubCellField::edgeOf(const Value& value, Cell cell, int side, bool isRippled) const
{
    const int axis = axisOf(side);
    while (isSearched(neighbour(cell, side)) && value(neighbour(cell, side)) > solidusPotential_)
    {
        cell = neighbour(cell, side);
    }
    const Cell next = neighbour(cell, side);
    const double inside = metal(cell).centre[axis];
    const double outside =
        isMetal(next) ? metal(next).centre[axis] : metal(cell).extent.position(side);

    Samples samples;
    for (const auto& [first, onward] : {std::pair{cell, opposite(side)}, {next, side}})
    {
        const std::size_t wanted = samples.size() + (isRippled ? 3 : 2);
        for (Cell at = first; samples.size() < wanted && isMetal(at); at = neighbour(at, onward))
        {
            // A cell that has just begun to fill is still warming up from the feedstock.
            const Metal& own = metal(at);
            if (own.extent.width(axis) > sliverShare * part_->grid().width(axis, at[axis]))
            {
                samples.push_back({own.centre[axis], value(at)});
            }
        }
    }
    if (isRippled && samples.size() > 3)
    {
        // The fit may cross the solidus outside the two cells that bracket it.
        const double cellWidth = outside - inside;
        return crossing(smoothed(samples), solidusPotential_, inside - cellWidth / 2,
                        outside + (isMetal(next) ? cellWidth / 2 : 0));
    }
    if (samples.empty())
    {
        return outside;
    }
    // Without a sliver's own sample, the edge may lie a little beyond the two centres.
    const double end = isMetal(next) && interpolate(samples, outside) > solidusPotential_
                           ? metal(next).extent.position(side)
                           : outside;
    return crossing(samples, solidusPotential_,
                    interpolate(samples, inside) > solidusPotential_ ? inside : samples[0].position,
                    end);
}

Vec3 SubCellField::edgeOnLine(const Cell& cell, int side) const
{
    // The pool is widest at the surface, which lies above the centres of the top cells.
    const bool isLevel = axisOf(side) != vertical;
    const auto value = [&](const Cell& at)
    {
        const bool isOnTop = isLevel && !isSearched(neighbour(at, topSide));
        return isOnTop ? crest(at, vertical) : potential(at);
    };
    Vec3 point = metal(cell).centre;
    point[axisOf(side)] = edgeOf(value, cell, side, false);
    return point;
}

double SubCellField::edgeOnRidge(const Cell& cell, int side) const
{
    // Each cell lingers at the solidus as it freezes, which ripples the tail of a moving pool.
    // A tail that is long enough is smoothed.
    constexpr int longTail = 6;
    Cell within = cell;
    within[axisOf(side)] -= signOf(side) * longTail;
    const bool isRippled = part_->material().hasLatentHeat() &&
                           signOf(side) * heading_[axisOf(side)] < 0 && isMolten(within);
    return edgeOf([&](const Cell& at) { return ridge(at, axisOf(side)); }, cell, side, isRippled);
}

double SubCellField::moltenVolume(const Cell& cell) const
{
    bool isInterior = isMolten(cell);
    for (int side = 0; side < sideCount && isInterior; ++side)
    {
        isInterior = isMolten(neighbour(cell, side));
    }
    const Metal& own = metal(cell);
    if (isInterior)
    {
        return own.volume;
    }
    // A ramp with the mean and the variance of the potential over the cell.
    const double here = potential(cell);
    double mean = here;
    double spreadSquared = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
        std::array<double, 2> slopes{};
        for (int end = 0; end < 2; ++end)
        {
            const Cell other = neighbour(cell, 2 * axis + end);
            slopes[end] = isMetal(other) ? (potential(other) - here) /
                                               (metal(other).centre[axis] - own.centre[axis])
                                         : 0;
        }
        const double width = own.extent.width(axis);
        mean += (slopes[1] - slopes[0]) * width / 24;
        spreadSquared += std::pow((slopes[0] + slopes[1]) / 2 * width, 2);
    }
    if (spreadSquared == 0)
    {
        return isMolten(cell) ? own.volume : 0;
    }
    return own.volume *
           std::clamp(0.5 + (mean - solidusPotential_) / std::sqrt(spreadSquared), 0.0, 1.0);
}

double SubCellField::peakTemperature(const Cell& hottest) const
{
    const double rise = crest(hottest, vertical) - potential(hottest);
    const Material& material = part_->material();
    return material.temperature(material.enthalpyAtPotential(ridge(hottest, vertical) + rise));
}

} // namespace meltTrack
