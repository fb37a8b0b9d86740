// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Model.hpp"

#include "io/Error.hpp"
#include "pinnFoam/Parallel.hpp"
#include "pinnFoam/TrainedNetwork.hpp"

namespace meltTrack
{

Model::Model(ProcessWindow window, std::shared_ptr<const TrainedNetwork> network)
    : window_(std::make_shared<ProcessWindow>(std::move(window))),
      scales_(*window_),
      network_(std::move(network))
{
}

void Model::checkCase(const Json& caseRecord) const
{
    if (const auto difference = window_->differenceFrom(caseRecord))
    {
        fail("{} was trained for another case: here {}. Run pinnTrain again", origin_, *difference);
    }
}

std::vector<double> Model::temperatures(const Points& points) const
{
    // Small enough for a pass to stay in the cache.
    constexpr std::size_t chunk = 1024;
    const Material& material = *window_->process().material;
    const double initialPotential = material.potentialAt(window_->initialTemperature());
    std::vector<double> result(points.size());

    const int shares = availableThreads();
    const auto evaluate = [&](int share)
    {
        NetworkPass pass;
        for (std::size_t first = share * chunk; first < result.size(); first += shares * chunk)
        {
            const std::size_t count = std::min(chunk, result.size() - first);
            const Tensor columns = asColumns(points, first, count);
            const Tensor output =
                pass.forward(network_->layers, network_->features.inputs(columns));
            const Tensor rise = Features::rise(columns, output).value;
            const float* values = rise.const_data_ptr<float>();
            for (std::size_t i = 0; i < count; ++i)
            {
                result[first + i] = material.temperature(
                    material.enthalpyAtPotential(initialPotential + scales_.potential * values[i]));
            }
        }
    };
    inParallel(shares, shares, evaluate);
    return result;
}

} // namespace meltTrack
