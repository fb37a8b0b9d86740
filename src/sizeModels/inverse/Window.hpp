// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Columns.hpp"
#include "sizeModels/inverse/Search.hpp"

namespace meltTrack
{

// A model's input or output, and how its unit relates to SI.
struct Role
{
    std::size_t index;
    MappedColumn column;
};

// Lengths are in metres.
struct WindowPlan
{
    Role power;
    Role speed;
    Role width;
    Role depth;
    std::optional<Role> length;

    std::vector<double> fixed; // all inputs; those of power and speed do not count
    Bounds bounds;
    double layer;
    double hatch;
    bool depthIsBelowLayer = false;

    double keyholeRatio = 0.8; // of depth to width
    double ballingRatio = 11;  // see chanceOfBalling; for a model that saw no balling flags
    double mostRisk = 0.1;
};

// The probabilities of defects over a grid of speed, which runs fastest, and power.
struct Window
{
    static constexpr int steps = 61;

    Window(const SizeModel& model, const WindowPlan& plan);

    Matrix settings;
    Forecast forecast;
    std::vector<double> lackOfFusion;
    std::vector<double> keyhole;
    std::vector<double> balling; // NaN if the model has neither flags nor a length
    std::vector<double> risk;    // their sum, which bounds the chance of any, up to 1
    std::vector<double> safe;    // 1 within the data and the plan's risk, else 0

    // The fastest safe setting, or if none is safe, the least risky one.
    std::size_t best = 0;
};

} // namespace meltTrack
