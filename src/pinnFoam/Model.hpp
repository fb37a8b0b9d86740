// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "pinnFoam/Points.hpp"
#include "pinnFoam/core/Device.hpp"
#include "pinnFoam/core/Options.hpp"

#include <memory>

namespace meltTrack
{

struct TrainedNetwork;

// A trained network with the window that it is valid for. This header is free of LibTorch.
class Model
{
public:
    Model(ProcessWindow window, std::shared_ptr<const TrainedNetwork> network);

    static Model load(const Path& file);

    // `validation` is stored for the reader of the file.
    void save(const Path& file, const Json& validation) const;

    // As a TorchScript module from rows of x, y, z, t and the parameters to T.
    void exportToTorch(const Path& file) const;

    const ProcessWindow& window() const { return *window_; }
    const TrainedNetwork& network() const { return *network_; }
    const NetworkScales& scales() const;
    Method method() const;

    // Fails if the model was trained for another case. See recordCase.
    void checkCase(const Json& caseRecord) const;

    // For lists of points that are long enough to repay the copies.
    void useDevice(Device device) { device_ = device; }

    // Fewer points than this at a time waste some of the device's speed.
    std::size_t goodBatch() const;

    Points emptyPoints() const { return {*window_, scales()}; }

    // In kelvin. The caller sees to it that the points lie in the metal and in the window.
    std::vector<double> temperatures(const Points& points) const;

private:
    std::shared_ptr<const ProcessWindow> window_;
    std::shared_ptr<const TrainedNetwork> network_;
    std::string origin_ = "the model";
    Device device_ = Device::cpu;
};

} // namespace meltTrack
