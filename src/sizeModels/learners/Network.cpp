// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Network.hpp"

#include <algorithm>

namespace meltTrack
{

Network::Tape::Tape(const Matrix& x) : signals(1)
{
    for (const std::vector<double>& row : x)
    {
        signals[0].insert(signals[0].end(), row.begin(), row.end());
    }
}

Network::Network(std::size_t inputs, const std::vector<int>& hidden, Activation activation)
    : widths_(hidden.size() + 2, 1), activation_(activation)
{
    widths_.front() = static_cast<int>(inputs);
    std::ranges::copy(hidden, widths_.begin() + 1);
    for (std::size_t layer = 0; layer + 1 < widths_.size(); ++layer)
    {
        starts_.push_back(starts_.back() + (widths_[layer] + 1) * widths_[layer + 1]);
    }
    weights_.resize(starts_.back());
}

std::vector<int> Network::fanIns() const
{
    std::vector<int> counts;
    for (std::size_t layer = 0; layer + 1 < widths_.size(); ++layer)
    {
        counts.resize(starts_[layer + 1], widths_[layer]);
    }
    return counts;
}

LayerPass Network::pass(const Tape& tape, std::size_t layer) const
{
    return {&weights_[starts_[layer]], tape.signals[layer].data(),
            std::ssize(tape.signals[0]) / widths_[0], widths_[layer], widths_[layer + 1]};
}

void Network::forward(Tape& tape) const
{
    tape.signals.resize(widths_.size());
    for (std::size_t layer = 0; layer + 1 < widths_.size(); ++layer)
    {
        const LayerPass own = pass(tape, layer);
        tape.signals[layer + 1].resize(own.rows * own.outputs);
        forwardLayer(own, layer + 2 < widths_.size() ? activation_ : Activation::none,
                     tape.signals[layer + 1].data());
    }
}

double Network::loss(Tape& tape, std::span<const double> y, std::vector<float>* gradient) const
{
    forward(tape);
    tape.slopes.resize(widths_.size());
    tape.slopes.back().resize(y.size());
    const double share = 1 / static_cast<double>(y.size());
    double sum = 0;
    for (std::size_t row = 0; row < y.size(); ++row)
    {
        const double error = tape.signals.back()[row] - y[row];
        sum += error * error;
        tape.slopes.back()[row] = static_cast<float>(2 * share * error);
    }
    for (std::size_t layer = widths_.size() - 1; gradient != nullptr && layer-- > 0;)
    {
        gradient->resize(weights_.size());
        tape.slopes[layer].resize(tape.signals[layer].size());
        backwardLayer(pass(tape, layer), activation_, tape.slopes[layer + 1].data(),
                      &(*gradient)[starts_[layer]],
                      layer > 0 ? tape.slopes[layer].data() : nullptr);
    }
    return sum * share;
}

Estimates Network::at(const Matrix& x, bool /*withVariances*/) const
{
    Tape tape(x);
    forward(tape);
    return {{tape.signals.back().begin(), tape.signals.back().end()}};
}

void Network::store(const Record& record) const
{
    record.set("type", "network");
    record.set("activation", activation_ == Activation::relu ? "relu" : "tansig");
    Matrix hidden;
    std::transform(widths_.begin() + 1, widths_.end() - 1, std::back_inserter(hidden),
                   [](double units) { return std::vector{units}; });
    record.set("hidden", hidden);
    record.set("weights", std::vector<double>(weights_.begin(), weights_.end()));
}

SharedRegressor readNetwork(const Entries& stored, std::size_t inputs)
{
    const std::vector<double> hidden = columnOf(storedRows(stored, "hidden", 1), 0);
    if (hidden.size() > Network::mostLayers || std::ranges::min(hidden) < 1 ||
        std::ranges::max(hidden) > Network::mostUnits)
    {
        stored.reject("hidden", "is damaged: no network has such layers");
    }
    const auto network = std::make_shared<Network>(
        inputs, std::vector<int>(hidden.begin(), hidden.end()),
        static_cast<Activation>(stored.choice("activation", {"relu", "tansig"})));
    std::ranges::copy(stored.numbers("weights", network->weights().size()),
                      network->weights().begin());
    return network;
}

} // namespace meltTrack
