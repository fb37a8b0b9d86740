// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Model.hpp"
#include "thermal/Domain.hpp"

namespace meltTrack
{

// The network against the solver over all full cells of metal: when the beam is last on, and
// at the end time if that is later.
struct Errors
{
    double meanPercent = 0;    // of T in kelvin
    double hotMeanPercent = 0; // the same, where the solver's T is above 1000 K
    double largestKelvin = 0;
    std::array<double, 3> poolPercent{}; // length, width, depth
};

class Validation
{
public:
    // Runs the solver at each of the settings.
    Validation(const Model& model, const Domain& domain, std::vector<std::vector<double>> settings);

    // The largest of each error, without its sign.
    Errors worst() const;

    std::string table() const;
    Json summary() const;

private:
    const ProcessWindow* window_;
    std::vector<std::vector<double>> settings_;
    std::vector<Errors> errors_;
};

} // namespace meltTrack
