// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/commands/Commands.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"
#include "io/Parallel.hpp"
#include "io/Progress.hpp"
#include "sizeModels/DataChecks.hpp"
#include "sizeModels/commands/FitReport.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <iostream>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostWishes = 10'000;

std::vector<double> namedValues(const CommandLine& line, const std::string& option,
                                const Names& names)
{
    std::vector<double> values(names.size(), NAN);
    for (const auto& [place, value] : line.named(option, names, 1))
    {
        values[place] = value[0];
    }
    return values;
}

SearchSpace readSpace(const CommandLine& line, const SizeModel& model)
{
    SearchSpace space(model);
    space.bounds = boundsOption(line, model);
    space.tolerance = line.numberOr("tolerance", space.tolerance, 1e-4, 1);
    for (const auto& [option, direction] : {std::pair{"maximise", 1}, {"minimise", -1}})
    {
        for (const auto& entry : line.named(option, model.outputNames(), 0))
        {
            if (std::exchange(space.directions[entry.first], direction) != 0)
            {
                fail("{} cannot be both maximised and minimised", model.outputNames()[entry.first]);
            }
        }
    }
    return space;
}

// The options fill what the table, if there is one, leaves open.
std::vector<Wish> readWishes(const CommandLine& line, const SizeModel& model, const Table* table)
{
    const Wish common{fixedInputs(line, model), namedValues(line, "target", model.outputNames())};
    if (table == nullptr)
    {
        return {common};
    }
    const Matrix inputs = rowsOf(*table, model.inputNames());
    const Matrix targets = rowsOf(*table, model.outputNames());
    const auto either = [](double own, double other) { return std::isnan(own) ? other : own; };
    std::vector<Wish> wishes(table->rowCount(), common);
    for (std::size_t row = 0; row < wishes.size(); ++row)
    {
        std::ranges::transform(inputs[row], common.inputs, wishes[row].inputs.begin(), either);
        std::ranges::transform(targets[row], common.targets, wishes[row].targets.begin(), either);
    }
    return wishes;
}

std::vector<Solutions> solve(const SizeModel& model, const SearchSpace& space,
                             const std::vector<Wish>& wishes)
{
    const bool hasDirection = std::ranges::any_of(space.directions, std::identity());
    const auto asksAnything = [&](const Wish& wish)
    {
        return hasDirection ||
               std::ranges::any_of(wish.targets, [](double target) { return !std::isnan(target); });
    };
    if (std::ranges::none_of(wishes, asksAnything))
    {
        fail(
            "nothing is asked for: give a table with any of {}, or -target, -maximise or -minimise",
            fmt::join(model.outputNames(), ", "));
    }
    if (std::ranges::none_of(wishes, hasBlank, &Wish::inputs))
    {
        fail("every input is fixed, so there is nothing to find; leave out one of {}",
             fmt::join(model.inputNames(), ", "));
    }
    std::vector<Solutions> solutions(wishes.size());
    Progress progress("Searching");
    std::atomic<int> done = 0;
    onAllCores(wishes.size(),
               [&](int row)
               {
                   solutions[row] = asksAnything(wishes[row])
                                        ? findSettings(model, space, wishes[row])
                                        : Solutions{wishes[row].inputs, {}};
                   progress.update(++done / static_cast<double>(wishes.size()));
               });
    return solutions;
}

// The lines of the result: each wish's best setting and, for -all, the others that meet it.
struct Answers
{
    Answers(const std::vector<Solutions>& solutions, bool listsAll)
    {
        for (std::size_t row = 0; row < solutions.size(); ++row)
        {
            settings.push_back(solutions[row].best);
            std::ranges::copy_if(solutions[row].meeting, std::back_inserter(settings),
                                 [&](const auto& other)
                                 { return listsAll && other != solutions[row].best; });
            rows.resize(settings.size(), row);
            met.resize(settings.size(), solutions[row].meeting.empty() ? 0 : 1);
        }
    }

    Matrix settings;
    RowNumbers rows;
    std::vector<double> met;
};

std::vector<NumberColumn> answerColumns(const SizeModel& model,
                                        const std::vector<Solutions>& solutions,
                                        const Answers& answers, const RowNumbers& added)
{
    std::vector<NumberColumn> columns;
    for (const std::size_t input : added)
    {
        columns.push_back({model.inputNames()[input], columnOf(answers.settings, input)});
    }
    for (const std::size_t input : added)
    {
        for (const auto& [suffix, share] : {std::pair{"_lowest", 0.0}, {"_highest", 1.0}})
        {
            std::vector<double> ends(solutions.size());
            std::ranges::transform(solutions, ends.begin(),
                                   [&](const Solutions& own)
                                   {
                                       return own.meeting.empty()
                                                  ? NAN
                                                  : quantile(columnOf(own.meeting, input), share);
                                   });
            columns.push_back({model.inputNames()[input] + suffix, picked(ends, answers.rows)});
        }
    }
    std::ranges::move(forecastColumns(model, model.predict(answers.settings)),
                      std::back_inserter(columns));
    columns.push_back({"met", answers.met});
    return columns;
}

// The paper's way: a model of the same kind, fitted from sizes to settings.
void invertByScheme(const CommandLine& line, const SizeModel& model, const Table& table,
                    const Path& output)
{
    line.refuse({"all", "bounds", "fix", "target", "maximise", "minimise", "tolerance"},
                "is for the search, not for a scheme");
    const bool usesSettings = line.integerOr("scheme", 2, 1, 2) == 2;
    Names given;
    Names sought;
    std::ranges::copy_if(model.outputNames(), std::back_inserter(given),
                         [&](const auto& name) { return table.has(name); });
    const std::size_t sizeCount = given.size();
    for (const std::string& name : model.inputNames())
    {
        if (!table.has(name) || usesSettings)
        {
            (table.has(name) ? given : sought).push_back(name);
        }
    }
    if (sizeCount == 0 || sought.empty() || (usesSettings && given.size() == sizeCount))
    {
        fail("{}: must hold some of {}, and {} of {}", table.file().string(),
             fmt::join(model.outputNames(), ", "),
             usesSettings ? "for scheme 2 some but not all" : "not all",
             fmt::join(model.inputNames(), ", "));
    }
    const Dataset turned = model.knownRows().withRoles(given, sought);
    checkData(turned);
    const SizeModel inverse(turned, model.settings());
    printScores("The inverse model on unseen rows of the forward model's data", turned,
                crossValidate(turned, foldsOf(turned.inputs), model.settings()));

    std::vector<NumberColumn> columns =
        forecastColumns(inverse, inverse.predict(rowsOf(table, given)));
    table.reportBlanks(given, "get no setting");
    for (const std::string& name : sought)
    {
        std::ranges::find(columns, name + "_predicted", &NumberColumn::name)->name = name;
    }
    table.writeWith(output, columns);
}

void invertBySearch(const CommandLine& line, const SizeModel& model, const Table* table,
                    const Path& output)
{
    const SearchSpace space = readSpace(line, model);
    const std::vector<Wish> wishes = readWishes(line, model, table);
    const std::vector<Solutions> solutions = solve(model, space, wishes);
    const Answers answers(solutions, line.has("all"));
    const auto isAdded = [&](std::size_t input)
    {
        return table == nullptr || !table->has(model.inputNames()[input]) ||
               hasBlank(table->numbersOrBlanks(model.inputNames()[input]));
    };
    const std::vector<NumberColumn> columns =
        answerColumns(model, solutions, answers, rowsWhere(model.inputNames().size(), isAdded));
    if (table != nullptr)
    {
        table->writeRowsWith(output, answers.rows, columns);
    }
    else
    {
        writeTable(output, columns);
        for (const NumberColumn& column : columns)
        {
            std::cout << fmt::format("{:<28}{:.5g}\n", column.name, column.values.front());
        }
    }
    if (const RowNumbers missed = rowsWhere(wishes.size(), [&](std::size_t row)
                                            { return solutions[row].meeting.empty(); });
        !missed.empty())
    {
        std::cout << fmt::format("Warning: {}: no setting within the bounds meets the targets to "
                                 "{:g} % ({} of {} rows). Such rows have "
                                 "`met` 0, and the closest setting if there is one\n",
                                 table != nullptr ? table->where(missed.front()) : "-target",
                                 100 * space.tolerance, missed.size(), wishes.size());
    }
}

} // namespace

Bounds boundsOption(const CommandLine& line, const SizeModel& model)
{
    Bounds bounds = SearchSpace(model).bounds;
    for (const auto& [input, ends] : line.named("bounds", model.inputNames(), 2))
    {
        if (ends[0] >= ends[1] || !std::isfinite(model.inputScales()[input].scaled(ends[0])))
        {
            fail("-bounds: {} needs a lowest and then a highest value, both positive if its data "
                 "are",
                 model.inputNames()[input]);
        }
        bounds[input] = {ends[0], ends[1]};
    }
    return bounds;
}

std::vector<double> fixedInputs(const CommandLine& line, const SizeModel& model)
{
    std::vector<double> values = namedValues(line, "fix", model.inputNames());
    for (std::size_t input = 0; input < values.size(); ++input)
    {
        if (values[input] <= 0 && model.inputScales()[input].isLog)
        {
            fail("-fix: {} must be positive, as all its data are", model.inputNames()[input]);
        }
    }
    return values;
}

void runSizeInvert(const CommandLine& line)
{
    line.refuse({"columns", "plot", "risk", "keyholeRatio", "ballingRatio", "belowLayer"},
                "is for the window, which needs -layer and -hatch");
    const Path output = line.output("output");
    const SizeModel model = SizeModel::load(line.files[0]);
    std::unique_ptr<const Table> table;
    if (line.files.size() > 1)
    {
        Names any = model.outputNames();
        any.insert(any.end(), model.inputNames().begin(), model.inputNames().end());
        table = std::make_unique<const Table>(line.files[1], any, Table::Needs::any, mostWishes);
    }
    if (!line.has("scheme"))
    {
        invertBySearch(line, model, table.get(), output);
    }
    else if (table)
    {
        invertByScheme(line, model, *table, output);
    }
    else
    {
        fail("-scheme needs a table of targets");
    }
    noteSimulatedOutputs(model);
    std::cout << "Wrote " << output.string() << '\n';
}

} // namespace meltTrack
