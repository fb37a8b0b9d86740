// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/beads/Bead.hpp"

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

using Sizes = std::array<double, 3>; // m: the pool's length, width and depth

// What a track gives. The pool's sizes come first, and those of meltFlowFoam alone last.
constexpr std::array<std::string_view, 10> resultNames{
    "length",      "width",        "depth",        "beadWidth", "beadHeight",
    "coolingTime", "keyholeDepth", "absorptivity", "porosity",  "continuity"};
constexpr std::size_t conductionResultCount = 6;
constexpr std::string_view flowSolver = "meltFlowFoam";

// A row of the meltPool function object.
struct PoolSample
{
    double time;
    Sizes sizes;
    double peak;
    double cellsAcross;
    bool touchesBoundary;
};

// How far a simulated track can be trusted. The first that applies, from the last one up, is given.
enum class Verdict
{
    ok,
    coarse,
    unsettled,
    boundary,
    unmelted,
    failed,
    blank
};
constexpr std::array<std::string_view, 7> verdictNames{
    "ok", "coarse", "unsettled", "boundary", "unmelted", "failed", "blank"};

// Follows "the track".
std::string_view meaningOf(Verdict verdict);

struct SteadyPool
{
    // By one of resultNames.
    double result(std::string_view name) const;

    Sizes sizes{};
    double peak = 0; // K
    Verdict verdict = Verdict::failed;
    Bead bead{};
    double coolingTime = 0;
    std::map<std::string, double, std::less<>>
        ofSections{}; // meltFlowFoam's means, which come first
};

// The share of a track, at its end, over which the pool is averaged.
constexpr double averagedShare = 0.1;

// From one averaged stretch to the next.
constexpr double largestDrift = 0.02;

// From the samples while the beam was on. A pool that settled and only then ran into the end of
// the mesh is taken from before that.
SteadyPool steadyPool(std::span<const PoolSample> samples);

} // namespace meltTrack
