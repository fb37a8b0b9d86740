// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string>
#include <vector>

namespace meltTrack
{

// For each run, the value of each factor.
using Runs = std::vector<std::vector<double>>;

struct Factor
{
    double middle() const { return (low + high) / 2; }
    double halfRange() const { return (high - low) / 2; }
    double coded(double value) const { return (value - middle()) / halfRange(); }

    std::string name;
    double low;  // coded as -1
    double high; // and as +1
};

// Codes at the corners of a central composite design, and at the extremes of any other.
// Fails on a factor that never changes.
std::vector<Factor> codeFactors(const std::vector<std::string>& names, const Runs& runs);

} // namespace meltTrack
