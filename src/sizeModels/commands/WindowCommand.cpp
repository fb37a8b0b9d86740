// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/commands/Commands.hpp"

#include "io/Error.hpp"
#include "sizeModels/inverse/Window.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>

#include <iostream>

namespace meltTrack
{

namespace
{

// The column among `names` that holds this result, or sets an entry of this name.
std::optional<Role> findRole(const std::vector<MappedColumn>& columns, const Names& names,
                             const std::string& role)
{
    for (const MappedColumn& column : columns)
    {
        const auto name = std::ranges::find_if(names, [&](const std::string& own)
                                               { return boost::iequals(own, column.name); });
        if (name != names.end() && (column.result == role || column.entry.ends_with("/" + role)))
        {
            return Role{static_cast<std::size_t>(name - names.begin()), column};
        }
    }
    return std::nullopt;
}

double lengthOption(const CommandLine& line, const std::string& option)
{
    const double length = line.positive(option, Quantity::length);
    if (length > 0.05)
    {
        fail("-{0} {1}: would be {2:g} m; add a unit, as in -{0} 50um", option, line.text(option),
             length);
    }
    return length;
}

void checkSizeScale(const CommandLine& line, const SizeModel& model, const Role& role)
{
    const double typical = role.column.toCase(model.response(role.index).scale().restored(0));
    if (typical < 1e-6 || typical > 0.1)
    {
        fail("{}: {} would be about {:.3g} m. Is its scale right?", line.text("columns"),
             role.column.name, typical);
    }
}

WindowPlan readPlan(const CommandLine& line, const SizeModel& model, const Entries& map)
{
    const std::vector<MappedColumn> columns = readColumns(
        map, {"length", "width", "depth", "height", "beadWidth", "beadHeight", "coolingTime"},
        {"range", "levels", "values", "base", "uncertainty"});
    const auto needed = [&](const Names& names, const std::string& role, std::string_view example)
    {
        const std::optional<Role> found = findRole(columns, names, role);
        if (!found)
        {
            fail("{}: `columns` does not say which of {} is the {}; give it `{}{}`",
                 line.text("columns"), fmt::join(names, ", "), role, example, role);
        }
        return *found;
    };
    WindowPlan plan{needed(model.inputNames(), "power", "entry sources/laser/"),
                    needed(model.inputNames(), "speed", "entry sources/laser/"),
                    needed(model.outputNames(), "width", "result "),
                    needed(model.outputNames(), "depth", "result "),
                    findRole(columns, model.outputNames(), "length"),
                    fixedInputs(line, model),
                    boundsOption(line, model),
                    lengthOption(line, "layer"),
                    lengthOption(line, "hatch"),
                    line.has("belowLayer")};
    plan.keyholeRatio = line.numberOr("keyholeRatio", plan.keyholeRatio, 0.1, 100);
    plan.ballingRatio = line.numberOr("ballingRatio", plan.ballingRatio, 1, 100);
    plan.mostRisk = line.numberOr("risk", plan.mostRisk, 0, 0.99);
    line.refuse(model.knowsBalling() || !plan.length ? Names{"ballingRatio"} : Names(),
                "is for a model with a length and without balling flags");
    checkSizeScale(line, model, plan.width);
    checkSizeScale(line, model, plan.depth);
    for (std::size_t input = 0; input < plan.fixed.size(); ++input)
    {
        const bool isMapped = input == plan.power.index || input == plan.speed.index;
        if (isMapped != std::isnan(plan.fixed[input]))
        {
            fail("the window varies power and speed, and no other input: {} -fix '({} value)'",
                 isMapped ? "leave out" : "add", model.inputNames()[input]);
        }
    }
    return plan;
}

std::vector<NumberColumn> columnsOf(const SizeModel& model, const Window& window)
{
    std::vector<NumberColumn> columns(model.inputNames().size());
    for (std::size_t input = 0; input < columns.size(); ++input)
    {
        columns[input] = {model.inputNames()[input], columnOf(window.settings, input)};
    }
    std::ranges::move(forecastColumns(model, {window.forecast.sizes, window.forecast.outside, {}}),
                      std::back_inserter(columns));
    std::vector<double> recommended(window.safe.size());
    recommended[window.best] = window.safe[window.best];
    columns.insert(columns.end(), {{"pLackOfFusion", window.lackOfFusion},
                                   {"pKeyhole", window.keyhole},
                                   {"pBalling", window.balling},
                                   {"risk", window.risk},
                                   {"safe", window.safe},
                                   {"recommended", recommended}});
    return columns;
}

std::vector<Plot> plotsOf(const WindowPlan& plan, const Window& window, bool isSimulated)
{
    const std::vector<double>& best = window.settings[window.best];
    const Series mark{window.safe[window.best] == 1 ? "recommended" : "least risky, but not safe",
                      {best[plan.speed.index]},
                      {best[plan.power.index]},
                      Series::Style::points,
                      1};
    std::vector<Plot> plots;
    for (const auto& [name, chances] : {std::pair{"lack of fusion", &window.lackOfFusion},
                                        {"keyholing", &window.keyhole},
                                        {"balling", &window.balling},
                                        {"any defect", &window.risk}})
    {
        if (!hasBlank(*chances))
        {
            plots.push_back({fmt::format("Chance of {}{}", name, isSimulated ? " (simulated)" : ""),
                             plan.speed.column.name,
                             plan.power.column.name,
                             {mark},
                             Shading{plan.bounds[plan.speed.index],
                                     plan.bounds[plan.power.index],
                                     Window::steps,
                                     *chances,
                                     {{0, 1}}}});
        }
    }
    return plots;
}

void printAdvice(const SizeModel& model, const WindowPlan& plan, const Window& window)
{
    const std::size_t row = window.best;
    const std::vector<double>& best = window.settings[row];
    std::cout << fmt::format(
        "{:.1f} % of the map is safe: within the data, with a risk of at most {:g} %.\n",
        100 * meanOf(window.safe), 100 * plan.mostRisk);
    std::cout << fmt::format(
        "{}: {} {:.4g}, {} {:.4g}, which builds {:.3g} mm3/s\n",
        window.safe[row] == 1
            ? "Recommended"
            : "Warning: no setting is safe; try a thinner layer or a closer hatch. The least risky",
        plan.power.column.name, best[plan.power.index], plan.speed.column.name,
        best[plan.speed.index],
        1e9 * plan.speed.column.toCase(best[plan.speed.index]) * plan.layer * plan.hatch);
    for (std::size_t output = 0; output < model.outputNames().size(); ++output)
    {
        const Size size = window.forecast.sizes[output][row].overall();
        std::cout << fmt::format("  {} {:.4g} ({:.4g} to {:.4g})\n", model.outputNames()[output],
                                 size.value, size.lower, size.upper);
    }
    std::cout << fmt::format("  lack of fusion {:.1f} %, keyholing {:.1f} %\n",
                             100 * window.lackOfFusion[row], 100 * window.keyhole[row]);
    if (std::isnan(window.balling[row]))
    {
        std::cout << "Warning: balling is not assessed; fit the model with -balling, or with the "
                     "pool's length\n";
        return;
    }
    std::cout << fmt::format(
        "  balling {:.1f} %, {}\n", 100 * window.balling[row],
        model.knowsBalling()
            ? "from the flagged tracks"
            : fmt::format("taken as a length above {:g} diameters of the pool's section",
                          plan.ballingRatio));
}

} // namespace

void runWindow(const CommandLine& line, const Entries& columns)
{
    line.refuse({"scheme", "all", "target", "maximise", "minimise", "tolerance"},
                "does not go with the window");
    if (line.files.size() > 1)
    {
        fail("the window takes no table, but {} is given", line.files[1].string());
    }
    const Path output = line.output("output");
    const SizeModel model = SizeModel::load(line.files[0]);
    const WindowPlan plan = readPlan(line, model, columns);
    const Window window(model, plan);
    if (line.has("plot"))
    {
        writeText(line.output("plot"), asSvg(plotsOf(plan, window, model.knownRows().isSimulated)));
    }
    writeTable(output, columnsOf(model, window));
    printAdvice(model, plan, window);
    noteSimulatedOutputs(model);
    std::cout << "Wrote " << output.string() << '\n';
}

} // namespace meltTrack
