// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/learners/Kernels.hpp"
#include "sizeModels/learners/Regressor.hpp"

namespace meltTrack
{

// A fully connected network with one linear output.
class Network : public Regressor
{
public:
    static constexpr int mostLayers = 8;
    static constexpr int mostUnits = 256;

    // The signals of every layer for some rows, and the slopes of the loss there.
    struct Tape
    {
        explicit Tape(const Matrix& x);

        std::vector<std::vector<float>> signals;
        std::vector<std::vector<float>> slopes{};
    };

    // All weights are zero.
    Network(std::size_t inputs, const std::vector<int>& hidden, Activation activation);

    std::vector<float>& weights() { return weights_; }

    // For each weight, how many inputs its unit has.
    std::vector<int> fanIns() const;

    // The mean square error. If `gradient` is given, it gets that error's.
    double loss(Tape& tape, std::span<const double> y,
                std::vector<float>* gradient = nullptr) const;

    Estimates at(const Matrix& x, bool withVariances) const override;
    void store(const Record& record) const override;

private:
    LayerPass pass(const Tape& tape, std::size_t layer) const;
    void forward(Tape& tape) const;

    std::vector<int> widths_;
    std::vector<std::size_t> starts_{0}; // of each layer's weights
    Activation activation_;
    std::vector<float> weights_;
};

SharedRegressor readNetwork(const Entries& stored, std::size_t inputs);

} // namespace meltTrack
