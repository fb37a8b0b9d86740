// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace meltTrack
{

enum class ModelKind
{
    automatic,
    mlp,
    bp,
    psoBp,
    gp,
    powerLaw
};
constexpr std::array<std::string_view, 6> modelKindNames{"auto",  "mlp", "bp",
                                                         "psoBp", "gp",  "powerLaw"};

enum class Descent
{
    rmsProp,
    sgd, // with momentum
    adaGrad,
    adam
};
constexpr std::array<std::string_view, 4> descentNames{"rmsProp", "sgd", "adaGrad", "adam"};

// How simulated rows join measured ones.
enum class Merge
{
    bias, // learn what the simulation gets wrong
    drop  // pool the rows, less the simulated ones near a measured one
};
constexpr std::array<std::string_view, 2> mergeNames{"bias", "drop"};

struct FitSettings
{
    static constexpr int mostEpochs = 1'000'000;

    bool isBackPropagation() const { return kind == ModelKind::bp || kind == ModelKind::psoBp; }

    ModelKind kind = ModelKind::automatic;
    std::uint64_t seed = 1;

    // For networks. Empty or 0 is the kind's default.
    std::vector<int> hidden{};
    int epochs = 0;
    double rate = 0;
    Descent descent = Descent::rmsProp;
    bool searchesLayers = false;

    // Of a Gaussian process. A fit with up to three times as many settings is slower with anchors
    // than without, so they pay only in a model that is stored and asked often.
    std::size_t mostAnchors = 500;

    Merge merge = Merge::bias;
    double near = 0.05; // for Merge::drop, as a share of each input's range
};

} // namespace meltTrack
