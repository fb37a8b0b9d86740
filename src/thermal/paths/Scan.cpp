// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/paths/Scan.hpp"

#include "io/Error.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace meltTrack
{

namespace
{

// In SI units. Far beyond any process, and small enough for sums and squares to stay finite.
constexpr double largestValue = 1e12;

// Faster than any beam melts, and slower than most speeds given in mm/s.
constexpr double highestSpeed = 100;

double shareAt(const Stroke& stroke, double time)
{
    return std::clamp((time - stroke.startTime) / (stroke.endTime - stroke.startTime), 0.0, 1.0);
}

} // namespace

Vec3 Stroke::position(double time) const
{
    return between(from, to, shareAt(*this, time));
}

double Stroke::power(double time) const
{
    return std::lerp(startPower, endPower, shareAt(*this, time));
}

std::optional<std::array<double, 2>> sharesOver(const Box& box, const Vec3& from, const Vec3& to)
{
    std::array<double, 2> shares{0, 1};
    for (int axis = 0; axis < vertical; ++axis)
    {
        const double run = to[axis] - from[axis];
        if (run != 0)
        {
            const double atLow = (box.low[axis] - from[axis]) / run;
            const double atHigh = (box.high[axis] - from[axis]) / run;
            shares = {std::max(shares[0], std::min(atLow, atHigh)),
                      std::min(shares[1], std::max(atLow, atHigh))};
        }
        else if (from[axis] < box.low[axis] || from[axis] > box.high[axis])
        {
            return std::nullopt;
        }
    }
    return shares[0] <= shares[1] ? std::optional(shares) : std::nullopt;
}

std::string Scan::whereIs(std::size_t line) const
{
    return line == 0 ? file_ : fmt::format("{}, line {}", file_, line);
}

void Scan::lineTo(const Vec3& point, double speed, double power)
{
    if (speed <= 0)
    {
        fail("{}: the speed must be above zero, but is {:g}", where(), speed);
    }
    travelTo(point, distance(position_, point) / speed, power, power);
}

void Scan::travelTo(const Vec3& point, double duration, double startPower, double endPower)
{
    if (duration < 0 || startPower < 0 || endPower < 0)
    {
        fail("{}: the {} must not be negative", where(), duration < 0 ? "time" : "power");
    }
    for (const double value : {position_[0], position_[1], position_[2], point[0], point[1],
                               point[2], time_ + duration, startPower, endPower})
    {
        if (!(std::abs(value) <= largestValue))
        {
            fail("{}: a position, time or power reaches {:g}, past the limit of {:g}", where(),
                 value, largestValue);
        }
    }
    const Vec3 from = std::exchange(position_, point);
    const double startTime = std::exchange(time_, time_ + duration);
    if (time_ == startTime || startPower + endPower == 0)
    {
        return;
    }
    const double length = distance(from, point);
    if (length > highestSpeed * duration)
    {
        fail("{}: the beam is on at {:g} m/s, above the limit of {:g}: are the speed and the "
             "lengths in this format's units?",
             where(), length / duration, highestSpeed);
    }
    if (strokes_.size() == mostStrokes)
    {
        fail("{}: the path has more than the limit of {} strokes", where(), mostStrokes);
    }
    if (strokes_.empty())
    {
        bounds_ = {from, from};
    }
    widenBounds(from);
    widenBounds(point);
    if (const double run = std::hypot(point[0] - from[0], point[1] - from[1]); run > 0)
    {
        heading_ = {(point[0] - from[0]) / run, (point[1] - from[1]) / run, 0};
    }
    topSpeed_ = std::max(topSpeed_, length / duration);
    topPower_ = std::max({topPower_, startPower, endPower});
    strokes_.push_back({startTime, time_, from, point, startPower, endPower, heading_});
}

void Scan::widenBounds(const Vec3& point)
{
    for (int axis = 0; axis < 3; ++axis)
    {
        if (point[axis] < bounds_.low[axis] || point[axis] > bounds_.high[axis])
        {
            (point[axis] < bounds_.low[axis] ? bounds_.low : bounds_.high)[axis] = point[axis];
            farthestLine_ = line_;
        }
    }
}

std::span<const Stroke> Scan::during(double from, double to) const
{
    const auto first = std::ranges::upper_bound(strokes_, from, {}, &Stroke::endTime);
    return {first, std::ranges::lower_bound(first, strokes_.end(), to, {}, &Stroke::startTime)};
}

const Stroke& Scan::latest(double time) const
{
    const auto next = std::ranges::lower_bound(strokes_, time, {}, &Stroke::startTime);
    return next == strokes_.begin() ? *next : *std::prev(next);
}

} // namespace meltTrack
