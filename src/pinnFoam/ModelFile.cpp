// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "io/StoredFormat.hpp"
#include "pinnFoam/Model.hpp"
#include "pinnFoam/TrainedNetwork.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

constexpr StoredFormat modelFormat{"MeltTrackFoam PINN model", 1};
constexpr std::uintmax_t largestFileInMegabytes = 200;
constexpr int widestLayer = 1024;

Layers readLayers(const Entries& stored, int inputs)
{
    const int width = stored.integerOr("width", 0, 1, widestLayer);
    const int hiddenLayers = stored.integerOr("hiddenLayers", 0, 1, 16);
    Layers layers = randomLayers(inputs, width, hiddenLayers, 0);
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        const auto weights = stored.numbers(fmt::format("layer{}", i), layers[i].numel());
        layers[i].copy_(at::tensor(weights).view_as(layers[i]));
    }
    return layers;
}

} // namespace

Model Model::load(const Path& file)
{
    if (!std::filesystem::exists(file))
    {
        fail("{}: there is no model; run pinnTrain first", file.string());
    }
    const Entries stored = modelFormat.parse(readText(file, largestFileInMegabytes), file);
    ProcessWindow window(stored.section("case"), stored.section("parameters"),
                         stored.number("endTime", Range::positive));
    const Entries network = stored.section("network");
    const Features features(window, network.number("mirrored") != 0);
    Model model(std::move(window),
                std::make_shared<TrainedNetwork>(features, readLayers(network, features.count())));
    model.origin_ = file.string();
    return model;
}

void Model::save(const Path& file, const Json& validation) const
{
    Json root = modelFormat.stamp();
    root["parameters"] = Json::object();
    for (const auto& [name, entry, low, high] : window_->parameters())
    {
        root["parameters"][name] = {{"entry", entry}, {"range", {low, high}}};
    }
    root["endTime"] = window_->endTime();
    root["validation"] = validation;
    root["case"] = window_->caseRecord();

    const Layers& layers = network_->layers;
    Json& network = root["network"];
    network = {{"mirrored", network_->features.isMirrored() ? 1 : 0},
               {"width", layers.front().size(0)},
               {"hiddenLayers", layers.size() - 1}};
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        const float* weights = layers[i].const_data_ptr<float>();
        network[fmt::format("layer{}", i)] = std::vector(weights, weights + layers[i].numel());
    }
    AtomicFile output(file);
    output.write(root.dump(1) + '\n');
    output.commit();
}

} // namespace meltTrack
