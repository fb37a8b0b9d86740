// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/SizeModel.hpp"

#include "io/Error.hpp"
#include "io/StoredFormat.hpp"
#include "sizeModels/learners/Network.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

constexpr StoredFormat format{"meltTrackSizeModel", 1};
constexpr std::uintmax_t largestFileInMegabytes = 200;

// What it takes to fit the same kind of model again, as the inverse schemes do.
void storeSettings(const FitSettings& settings, const Record& record)
{
    record.set("kind", modelKindNames[static_cast<int>(settings.kind)]);
    record.set("seed", static_cast<double>(settings.seed));
    record.set("epochs", settings.epochs);
    record.set("rate", settings.rate);
    record.set("optimiser", descentNames[static_cast<int>(settings.descent)]);
    record.set("search", settings.searchesLayers ? "yes" : "no");
    const Record hidden = record.section("hidden");
    for (std::size_t layer = 0; layer < settings.hidden.size(); ++layer)
    {
        hidden.set(std::to_string(layer), settings.hidden[layer]);
    }
}

FitSettings readSettings(const Entries& stored)
{
    constexpr int most = std::numeric_limits<int>::max();
    FitSettings settings{.kind = static_cast<ModelKind>(
                             stored.choice("kind", {modelKindNames.begin(), modelKindNames.end()})),
                         .seed = static_cast<std::uint64_t>(stored.integerOr("seed", 1, 0, most)),
                         .epochs = stored.integerOr("epochs", 0, 0, FitSettings::mostEpochs),
                         .rate = stored.number("rate", Range::notNegative),
                         .descent = static_cast<Descent>(stored.choice(
                             "optimiser", {descentNames.begin(), descentNames.end()})),
                         .searchesLayers = stored.flagOr("search", false)};
    const Entries hidden = stored.section("hidden");
    if (hidden.keys().size() > Network::mostLayers)
    {
        stored.reject("hidden",
                      fmt::format("has more than the limit of {} layers", Network::mostLayers));
    }
    for (const std::string& layer : hidden.keys())
    {
        settings.hidden.push_back(hidden.integerOr(layer, 1, 1, Network::mostUnits));
    }
    return settings;
}

Dataset readKnownRows(const Entries& stored, const Path& file)
{
    Dataset rows{file.string(), stored.words("inputs"), stored.words("outputs")};
    if (std::max(rows.inputNames.size(), rows.outputNames.size()) > Dataset::mostColumns)
    {
        stored.reject("inputs", fmt::format("or outputs are more than the limit of {}",
                                            Dataset::mostColumns));
    }
    rows.inputs = storedRows(stored, "knownInputs", rows.inputNames.size());
    rows.outputs = storedRows(stored, "knownOutputs", rows.outputNames.size(), true);
    rows.tableRows = rowsWhere(rows.rowCount(), [](std::size_t) { return true; });
    if (rows.outputs.size() != rows.inputs.size() || rows.inputNames.empty() ||
        rows.outputNames.empty())
    {
        stored.reject("knownOutputs", "are damaged: they do not match the inputs");
    }
    return rows;
}

} // namespace

void SizeModel::save(const Path& file) const
{
    Json root = format.stamp();
    const Record record(root);
    record.set("inputs", inputNames());
    record.set("outputs", outputNames());
    record.set("simulatedOutputs", simulatedOutputs_);
    storeSettings(settings_, record.section("settings"));
    scales_.store(record, "scales");
    record.set("correlations", correlations_);
    const Record responses = record.section("responses");
    for (std::size_t output = 0; output < responses_.size(); ++output)
    {
        responses_[output].store(responses.section(outputNames()[output]));
    }
    if (balling_)
    {
        balling_->store(record.section("balling"));
    }
    record.set("knownInputs", known_.inputs);
    record.set("knownOutputs", known_.outputs);
    writeText(file, root.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

SizeModel SizeModel::load(const Path& file)
{
    const Entries stored = format.parse(readText(file, largestFileInMegabytes), file);
    SizeModel model;
    model.known_ = readKnownRows(stored, file);
    const std::size_t inputs = model.inputNames().size();
    model.simulatedOutputs_ = stored.words("simulatedOutputs");
    model.known_.isSimulated = model.simulatedOutputs_ == model.outputNames();
    model.settings_ = readSettings(stored.section("settings"));
    model.scales_ = Scales(stored, "scales", inputs);
    model.correlations_ = storedRows(stored, "correlations", model.outputNames().size());
    if (model.correlations_.size() != model.outputNames().size())
    {
        stored.reject("correlations", "are damaged: each output needs a row");
    }
    if (std::ranges::any_of(model.scales_.scaled(model.known_.inputs), hasBlank))
    {
        stored.reject("knownInputs", "are damaged: they do not suit the scales");
    }
    for (const std::string& output : model.outputNames())
    {
        model.responses_.emplace_back(stored.section("responses").section(output), inputs);
    }
    if (stored.has("balling"))
    {
        model.balling_.emplace(stored.section("balling"), inputs);
    }
    model.outlineData();
    return model;
}

} // namespace meltTrack
