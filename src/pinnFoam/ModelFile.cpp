// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Error.hpp"
#include "io/StoredFormat.hpp"
#include "pinnFoam/Model.hpp"
#include "pinnFoam/TrainedNetwork.hpp"
#include "pinnFoam/fused/FusedKernel.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace meltTrack
{

namespace
{

constexpr StoredFormat modelFormat{"MeltTrackFoam PINN model", 1};
constexpr std::uintmax_t largestFileInMegabytes = 200;
constexpr int widestLayer = 1024;

Layers readLayers(const Entries& stored, const Features& features)
{
    if (stored.words("inputs") != features.names())
    {
        stored.reject("inputs", "are not those of this case and method");
    }
    const int width = stored.integerOr("width", 0, 1, widestLayer);
    if (width == 0 || width % widthStep != 0)
    {
        stored.reject("width", fmt::format("must be a multiple of {}", widthStep));
    }
    Layers layers = randomLayers(static_cast<int>(features.names().size()), width,
                                 stored.integerOr("hiddenLayers", 1, 1, 16), 0);
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        const auto weights = stored.numbers(fmt::format("layer{}", i), layers[i].numel());
        layers[i].copy_(at::tensor(weights).view_as(layers[i]));
    }
    return layers;
}

// The parts that are used later as plain JSON.
void checkCaseRecord(const Entries& record)
{
    const Entries bounds = record.section("bounds");
    if (!std::ranges::equal(bounds.numbers("lowCorner", 3), bounds.numbers("highCorner", 3),
                            std::less()))
    {
        record.reject("bounds", "are damaged: they enclose nothing");
    }
}

} // namespace

Model Model::load(const Path& file)
{
    if (!std::filesystem::exists(file))
    {
        fail("{}: there is no model; run pinnTrain first", file.string());
    }
    const Entries stored = modelFormat.parse(readText(file, largestFileInMegabytes), file);
    checkCaseRecord(stored.section("case"));
    ProcessWindow window(stored.section("case"), stored, stored.number("endTime", Range::positive));
    for (std::size_t i = 0; i < window.parameters().size(); ++i)
    {
        if (const Parameter& parameter = window.parameters()[i]; parameter.isUnknown)
        {
            window.identify(i, stored.section("identified").number(parameter.name));
        }
    }
    const Entries network = stored.section("network");
    const Features features(
        window,
        static_cast<Method>(network.choice("method", {methodNames.begin(), methodNames.end()})),
        network.number("mirrored") != 0);
    Model model(std::move(window),
                std::make_shared<TrainedNetwork>(features, readLayers(network, features)));
    model.origin_ = file.string();
    const Json::json_pointer place("/validation/fault");
    const Json fault = stored.json().contains(place) ? stored.json()[place] : Json();
    if (fault.is_string() && !fault.get<std::string>().empty())
    {
        std::cout << fmt::format("Warning: the training of {} failed: {}\n", file.string(),
                                 fault.dump());
    }
    return model;
}

void Model::save(const Path& file, const Json& validation) const
{
    Json root = modelFormat.stamp();
    for (const Parameter& parameter : window_->parameters())
    {
        root[parameter.isUnknown ? "unknowns" : "parameters"][parameter.name] = {
            {"entry", parameter.entry}, {"range", {parameter.low, parameter.high}}};
        if (parameter.identified)
        {
            root["identified"][parameter.name] = *parameter.identified;
        }
    }
    root["endTime"] = window_->endTime();
    root["validation"] = validation;
    root["case"] = window_->caseRecord();

    const auto& [features, layers] = *network_;
    Json& network = root["network"];
    network = {{"method", methodNames.at(static_cast<int>(features.method()))},
               {"mirrored", features.isMirrored() ? 1 : 0},
               {"inputs", features.names()},
               {"width", layers.front().size(1)},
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
