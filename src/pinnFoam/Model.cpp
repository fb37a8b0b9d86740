// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Model.hpp"

#include "io/Error.hpp"
#include "pinnFoam/TrainedNetwork.hpp"
#include "pinnFoam/core/Parallel.hpp"
#include "pinnFoam/fused/FusedPass.hpp"

namespace meltTrack
{

namespace
{

// On the CPU a chunk's features stay in the cache; on a GPU its signals fit any memory.
constexpr std::size_t cpuChunk = 4096;
constexpr std::size_t gpuChunk = 1U << 19U;
constexpr std::size_t fewestForGpu = 1U << 16U;

Tensor temperaturesOnCpu(const TrainedNetwork& network, const Tensor& points)
{
    const auto& [features, layers] = network;
    return features.method() == Method::controlVolume
               ? features.temperatures(points, evaluateFused(layers, features.inputs(points)))
               : network.temperatures(points);
}

} // namespace

Model::Model(ProcessWindow window, std::shared_ptr<const TrainedNetwork> network)
    : window_(std::make_shared<ProcessWindow>(std::move(window))), network_(std::move(network))
{
}

const NetworkScales& Model::scales() const
{
    return network_->features.scales();
}

Method Model::method() const
{
    return network_->features.method();
}

void Model::checkCase(const Json& caseRecord) const
{
    if (const auto difference = window_->differenceFrom(caseRecord))
    {
        fail("{} was trained for another case: here {}. Run pinnTrain again", origin_, *difference);
    }
}

std::size_t Model::goodBatch() const
{
    return device_ == Device::cuda ? gpuChunk : cpuChunk;
}

std::vector<double> Model::temperatures(const Points& points) const
{
    std::vector<double> result(points.size());
    const bool usesGpu = device_ == Device::cuda && result.size() >= fewestForGpu;
    const std::size_t chunk = usesGpu ? gpuChunk : cpuChunk;
    const auto evaluate = [&](int index)
    {
        const std::size_t first = index * chunk;
        const std::size_t count = std::min(chunk, result.size() - first);
        const Tensor columns = asColumns(points, first, count);
        const Tensor kelvin = usesGpu ? network_->temperatures(columns.cuda()).cpu()
                                      : temperaturesOnCpu(*network_, columns);
        std::copy_n(kelvin.const_data_ptr<float>(), count, &result[first]);
    };
    inParallel(static_cast<int>((result.size() + chunk - 1) / chunk), availableThreads(), evaluate);
    return result;
}

} // namespace meltTrack
