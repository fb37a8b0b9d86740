// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Points.hpp"
#include "pinnFoam/core/Readout.hpp"

namespace meltTrack
{

// Turns points into the network's inputs, and its output into temperatures. `points` is a tensor
// with the rows of PointColumn and a column for each point. A stored model depends on every
// constant in here.
class Features
{
public:
    // A mirrored model is even across the track.
    Features(const ProcessWindow& window, Method method, bool isMirrored);

    Method method() const { return method_; }
    bool isMirrored() const { return isMirrored_; }
    const NetworkScales& scales() const { return scales_; }

    // A row for each point, and a column for each name.
    Tensor inputs(const Tensor& points) const;
    std::vector<std::string> names() const;

    // The pointwise method's inputs change by this much for a metre along each of the track's axes,
    // and for a second.
    std::array<double, 4> inputRates() const;

    // The network's output stands for a rise of a level, in units of a scale. In the pointwise
    // method, T itself is the level.
    Tensor outputScale(const Tensor& points) const;
    Tensor startLevel(const Tensor& points) const;
    double levelAt(double temperature) const;
    const LineTable& temperatureOfLevel() const { return temperatureOfLevel_; }
    double temperatureSpan() const { return temperatureSpan_; }

    Tensor temperatures(const Tensor& points, const Tensor& output) const;

private:
    using Named = std::vector<std::pair<const char*, Tensor>>;

    Named plainInputs(const Tensor& points) const;
    Named beamFrameInputs(const Tensor& points) const;
    Named namedInputs(const Tensor& points) const;

    Method method_;
    bool isMirrored_;
    bool hasBead_;
    bool cools_;
    bool variesPreheat_;
    std::vector<std::string> entries_; // of the parameters
    NetworkScales scales_;
    Box part_; // in track coordinates
    double endTime_;
    double temperatureSpan_;
    double ownStartLevel_;
    LineTable temperatureOfLevel_;
    LineTable levelOfPreheat_;
};

// Points as a tensor with the rows of PointColumn.
Tensor asColumns(const Points& points, std::size_t first, std::size_t count);
inline Tensor asColumns(const Points& points)
{
    return asColumns(points, 0, points.size());
}

// A function at even steps from the first to the last value of a range.
LineTable tabulate(const std::function<double(double)>& function,
                   const std::array<double, 2>& range);

} // namespace meltTrack
