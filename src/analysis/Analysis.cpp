// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/Analysis.hpp"

#include "analysis/CorrelationSection.hpp"
#include "analysis/LearningSections.hpp"
#include "analysis/PredictionSections.hpp"
#include "analysis/SurfaceSection.hpp"
#include "fit/Random.hpp"
#include "io/Error.hpp"

#include <iostream>

namespace meltTrack
{

namespace
{

// The report fits dozens of models.
constexpr std::size_t mostRowsForModels = 1000;

FittedOutput fitOutput(const Dataset& data, std::size_t output, std::optional<SurfaceKind> kind)
{
    const std::vector<double> all = columnOf(data.outputs, output);
    const RowNumbers rows =
        rowsWhere(all.size(), [&](std::size_t i) { return !std::isnan(all[i]); });
    const Runs runs = picked(data.inputs, rows);
    const std::vector<double> measured = picked(all, rows);
    if (rows.size() < 3)
    {
        fail("too few rows: {} have a value, and at least 3 are needed", rows.size());
    }
    if (std::ranges::min(measured) == std::ranges::max(measured))
    {
        fail("the output is constant at {:g}; leave it out", measured[0]);
    }
    // The whole design sets the coding, so that all outputs share it.
    const std::vector<Factor> factors = codeFactors(data.inputNames, data.inputs);
    return {data.outputNames[output], runs, measured,
            Surface::fit(kind ? *kind : usualKind(factors, runs), factors, runs, measured)};
}

void addDataSection(Page& page, const Table& table, const Dataset& data)
{
    page.section("Data");
    page.paragraph(
        fmt::format("{} of the table's {} rows have all inputs, at {} distinct settings.{}",
                    data.rowCount(), table.rowCount(), settingCount(settingsOf(data.inputs)),
                    data.isSimulated ? " The outputs are simulated, not measured." : ""));
    TextRows rows{{"Column", "Lowest", "Highest", "Blank cells", "Zeros"}};
    for (const Names& names : {data.inputNames, data.outputNames})
    {
        for (const std::string& name : names)
        {
            std::vector<double> values = table.numbersOrBlanks(name);
            const auto blanks =
                std::erase_if(values, [](double value) { return std::isnan(value); });
            rows.push_back({name, figure(std::ranges::min(values)),
                            figure(std::ranges::max(values)), std::to_string(blanks),
                            std::to_string(std::ranges::count(values, 0))});
        }
    }
    page.table(rows);
    page.paragraph("Surfaces and correlations take an output of zero as a value. Size models take "
                   "it as unmelted, and do not score it.");
}

Dataset rowsForModels(const Dataset& data)
{
    RowNumbers rows = rowsWhere(data.rowCount(), [](std::size_t) { return true; });
    Random(1).shuffle(rows);
    rows.resize(std::min(rows.size(), mostRowsForModels));
    std::ranges::sort(rows);
    return data.subset(rows);
}

// Returns the forward and inverse trials, or none if the table is too small for them.
std::vector<Trial> addModelSections(Page& page, const Dataset& data, FitSettings settings,
                                    const std::optional<Energy>& energy)
{
    std::cout << "Cross-validating size models; -noModels leaves them out\n" << std::flush;
    settings.mostAnchors = mostRowsForModels;
    const Trials trials(rowsForModels(data), settings);
    const Trial forward = trials.run(trials.data());
    page.section("Accuracy of a size model");
    if (!forward.fault.empty())
    {
        const std::string note = "Size models are left out. " + forward.fault;
        page.paragraph(note);
        std::cout << note << '\n';
        return {};
    }
    page.paragraph(fmt::format(
        "Models of the kind {}, by {}-fold cross-validation on {}{} rows. The rows of one setting "
        "share a fold. Accuracy is 100 % less the mean absolute percentage error.",
        modelKindNames[static_cast<int>(settings.kind)], Trials::foldCount,
        data.rowCount() > mostRowsForModels ? "a random sample of " : "",
        trials.data().rowCount()));
    addAccuracySection(page, forward);
    RowNumbers leading = addAblationSection(page, trials, forward);
    addLearningSection(page, trials, forward);
    leading = energy ? RowNumbers{energy->power[0], energy->speed} : leading;
    leading.resize(std::min<std::size_t>(leading.size(), 2));
    std::vector<Trial> found = addInverseSection(page, trials, leading);
    found.insert(found.begin(), forward);
    if (leading.size() == 2)
    {
        addMapSection(page, trials, leading[1], leading[0]);
    }
    return found;
}

} // namespace

void analyse(const AnalysisRequest& request)
{
    const Path report = request.folder / "report.html";
    const std::array tables{request.folder / "coefficients.csv", request.folder / "anova.csv",
                            request.folder / "correlations.csv"};
    if (exists(request.folder) && !is_directory(request.folder))
    {
        fail("{}: is a file, but -output names a folder", request.folder.string());
    }
    for (const Path& file : {report, tables[0], tables[1], tables[2]})
    {
        checkOutput(file, {request.table});
    }
    Names columns = request.inputs;
    columns.insert(columns.end(), request.outputs.begin(), request.outputs.end());
    const Table table(request.table, columns, Table::Needs::all, Dataset::mostRows);
    const Dataset data = readDataset(table, request.inputs, request.outputs);
    const std::optional<Energy> energy = Energy::find(request.inputs, request.power, request.speed);

    std::vector<FittedOutput> surfaces;
    for (std::size_t output = 0; output < data.outputNames.size(); ++output)
    {
        surfaces.push_back(
            inContext(fmt::format("{}, for {}", data.source, data.outputNames[output]),
                      [&] { return fitOutput(data, output, request.surface); }));
        std::cout << surfaceSummary(surfaces.back());
    }

    Page page("Analysis of " + request.table.filename().string());
    addDataSection(page, table, data);
    const NamedRows correlations = addCorrelationSection(page, data);
    for (const FittedOutput& fitted : surfaces)
    {
        addSurfaceSection(page, fitted);
    }
    const std::vector<Trial> trials = request.fitsModels
                                          ? addModelSections(page, data, request.model, energy)
                                          : std::vector<Trial>();
    page.section("Linear energy density");
    if (energy)
    {
        addEnergySection(page, data, *energy, trials);
    }
    else
    {
        page.paragraph(
            "The inputs' names show no power and speed. Name them with -power and -speed.");
    }

    writeKeepingEarlier(request.folder,
                        {{report, [&](const Path& file) { writeText(file, page.html()); }},
                         coefficientRows(surfaces).asFile(tables[0]),
                         anovaRows(surfaces).asFile(tables[1]),
                         correlations.asFile(tables[2])});
    std::cout << "Wrote " << report.string() << ", and beside it its tables as CSV\n";
}

} // namespace meltTrack
