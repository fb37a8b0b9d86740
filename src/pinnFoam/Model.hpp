// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "pinnFoam/Points.hpp"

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

    const ProcessWindow& window() const { return *window_; }

    // Fails if the model was trained for another case. See recordCase.
    void checkCase(const Json& caseRecord) const;

    Points emptyPoints() const { return {*window_, scales_}; }

    // In kelvin. The caller sees to it that the points lie in the metal and in the window.
    std::vector<double> temperatures(const Points& points) const;

private:
    std::shared_ptr<const ProcessWindow> window_;
    Scales scales_;
    std::shared_ptr<const TrainedNetwork> network_;
    std::string origin_ = "the model";
};

} // namespace meltTrack
