// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/commands/Commands.hpp"

#include "io/Error.hpp"
#include "sizeModels/DataChecks.hpp"
#include "sizeModels/commands/FitReport.hpp"
#include "sizeModels/learners/Network.hpp"

#include <iostream>

namespace meltTrack
{

namespace
{

constexpr int mostFolds = 100;

FitSettings readSettings(const CommandLine& line)
{
    FitSettings settings{
        .kind = static_cast<ModelKind>(line.choice("model", modelKindNames)),
        .seed = static_cast<std::uint64_t>(line.integerOr("seed", 1, 0, 1'000'000'000)),
        .epochs = line.integerOr("epochs", 0, 1, FitSettings::mostEpochs),
        .rate = line.numberOr("rate", 0, 1e-6, 10),
        .descent = static_cast<Descent>(line.choice("optimiser", descentNames)),
        .searchesLayers = line.has("search"),
        .merge = static_cast<Merge>(line.choice("merge", mergeNames))};
    settings.near = line.numberOr("near", settings.near, 0, 1);
    for (const std::string& units : line.list("hidden"))
    {
        settings.hidden.push_back(
            CommandLine{{}, {{"hidden", units}}}.integerOr("hidden", 0, 1, Network::mostUnits));
    }
    if (settings.hidden.size() > Network::mostLayers)
    {
        fail("-hidden: has more than {} layers", Network::mostLayers);
    }
    const auto refuseUnless = [&](bool applies, const Names& options, std::string_view reason)
    { line.refuse(applies ? Names() : options, reason); };
    const bool isMlp = settings.kind == ModelKind::mlp;
    refuseUnless(isMlp, {"optimiser"}, "is for -model mlp");
    refuseUnless(isMlp || settings.isBackPropagation(), {"hidden", "epochs", "rate", "search"},
                 "is for -model mlp, bp or psoBp");
    refuseUnless(!settings.searchesLayers, {"hidden"}, "is what -search chooses; give one of them");
    refuseUnless(line.has("simulated"), {"merge"}, "needs -simulated");
    refuseUnless(settings.merge == Merge::drop, {"near"}, "is for -merge drop");
    refuseUnless(!line.has("foldColumn"), {"folds"}, "and -foldColumn exclude each other");
    return settings;
}

// None, if no cross-validation is wanted.
std::vector<int> readFolds(const CommandLine& line, const Table& table, const Dataset& data,
                           std::uint64_t seed)
{
    if (!line.has("foldColumn"))
    {
        const int count = line.integerOr("folds", 5, 0, mostFolds);
        if (count == 1)
        {
            fail(
                "-folds 1: leaves nothing to fit to; give 2 or more, or 0 for no cross-validation");
        }
        return count == 0 ? std::vector<int>() : foldsOf(data.inputs, count, seed);
    }
    const std::string& column = line.text("foldColumn");
    Matrix labels;
    std::ranges::transform(picked(table.numbers(column), data.tableRows),
                           std::back_inserter(labels),
                           [](double label) { return std::vector{label}; });
    std::vector<int> folds = settingsOf(labels);
    if (settingCount(folds) < 2 || settingCount(folds) > mostFolds)
    {
        fail("{}: {} must name 2 to {} folds, but names {}", data.source, column, mostFolds,
             settingCount(folds));
    }
    const std::vector<int> settings = settingsOf(data.inputs);
    std::map<int, int> foldOfSetting;
    for (std::size_t row = 0; row < folds.size(); ++row)
    {
        if (foldOfSetting.try_emplace(settings[row], folds[row]).first->second != folds[row])
        {
            fail("{}: {} parts this row from an earlier one of the same setting, which would "
                 "flatter the model",
                 table.where(data.tableRows[row]), column);
        }
    }
    return folds;
}

void scoreEvenSplit(const Dataset& data, const FitSettings& settings, const Dataset* simulated)
{
    const EvenSplit split(data.inputs);
    Dataset seen = data.subset(split.training);
    for (const auto& [name, rows] :
         {std::pair{"Validation", split.validation}, {"Test", split.test}})
    {
        const Dataset part = data.subset(rows);
        printScores(
            fmt::format("{} rows of the even split, from a fit to {} rows", name, seen.rowCount()),
            part, SizeModel(seen, settings, simulated).predict(part.inputs));
        seen.append(part);
    }
}

void scoreTestTable(const Path& file, const SizeModel& model)
{
    Names columns = model.inputNames();
    columns.push_back(model.outputNames().front());
    const Dataset all = readDataset(Table(file, columns, Table::Needs::all, Dataset::mostRows),
                                    model.inputNames(), model.outputNames());
    Matrix seen = model.knownRows().inputs;
    std::ranges::sort(seen);
    const Dataset fresh =
        all.subset(rowsWhere(all.rowCount(), [&](std::size_t row)
                             { return !std::ranges::binary_search(seen, all.inputs[row]); }));
    printScores(fmt::format("The {} of {} rows of {} whose settings are new", fresh.rowCount(),
                            all.rowCount(), all.source),
                fresh, model.predict(fresh.inputs));
}

Forecast scoreFolds(const Dataset& data, const std::vector<int>& folds, const FitSettings& settings,
                    const Dataset* simulated)
{
    Forecast unseen = inContext("Cross-validation, which -folds 0 leaves out",
                                [&] { return crossValidate(data, folds, settings, simulated); });
    printScores(fmt::format("Unseen rows in {} folds", settingCount(folds)), data, unseen);
    if (!data.balling.empty())
    {
        std::cout << "balling\n";
        printChances("this model", {data.balling, unseen.balling});
        printChances("logistic fit", {data.balling, crossValidateLogistic(data, folds)});
    }
    return unseen;
}

} // namespace

void runSizeFit(const CommandLine& line)
{
    const FitSettings settings = readSettings(line);
    if (!line.has("inputs") || !line.has("outputs"))
    {
        fail("name the columns, as in -inputs '(power speed)' -outputs '(width depth)'");
    }
    const auto outputFile = [&](const std::string& option)
    { return line.has(option) ? line.output(option) : Path(); };
    const Path modelFile = outputFile("save");
    const Path plotFile = outputFile("plot");
    const Path unseenFile = outputFile("output");

    // An output may stand in the simulated table alone.
    const Names inputs = line.list("inputs");
    const Names outputs = line.list("outputs");
    Names wanted = inputs;
    std::optional<Dataset> simulation;
    if (line.has("simulated"))
    {
        simulation = readSimulated(
            Table(line.text("simulated"), inputs, Table::Needs::all, Dataset::mostRows), inputs,
            outputs);
    }
    const Dataset* simulated = simulation ? &*simulation : nullptr;
    for (std::size_t i = 0; i < outputs.size(); ++i)
    {
        if (i == 0 || simulated == nullptr || sizedRows(columnOf(simulated->outputs, i)).empty())
        {
            wanted.push_back(outputs[i]);
        }
    }
    const Table table(line.files[0], wanted, Table::Needs::all, Dataset::mostRows);
    const Dataset data =
        readDataset(table, inputs, outputs, line.has("balling") ? line.text("balling") : "");
    checkData(data, simulated);
    const std::vector<int> folds = readFolds(line, table, data, settings.seed);
    line.refuse(folds.empty() ? Names{"output"} : Names(),
                "holds cross-validated rows, and so needs folds");

    const SizeModel model(data, settings, simulated);
    printFit(model, data, simulated);
    noteSimulatedOutputs(model);
    std::cout.flush();
    const Forecast unseen =
        folds.empty() ? Forecast() : scoreFolds(data, folds, settings, simulated);
    if (line.has("split"))
    {
        scoreEvenSplit(data, settings, simulated);
    }
    if (line.has("test"))
    {
        scoreTestTable(line.text("test"), model);
    }

    if (!unseenFile.empty())
    {
        table.writeRowsWith(unseenFile, data.tableRows, forecastColumns(model, unseen));
    }
    if (!plotFile.empty())
    {
        const std::vector<Plot> plots = fitPlots(model, data, unseen);
        if (plots.empty())
        {
            fail("-plot has nothing to show without folds");
        }
        writeText(plotFile, asSvg(plots));
    }
    if (!modelFile.empty())
    {
        model.save(modelFile);
        std::cout << "\nSaved the model as " << modelFile.string() << '\n';
    }
}

} // namespace meltTrack
