// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/LearningSections.hpp"

#include "io/Progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace meltTrack
{

namespace
{

Names without(Names names, const std::string& name)
{
    std::erase(names, name);
    return names;
}

Trial withoutInput(const Trials& trials, const Dataset& data, const std::string& input)
{
    return trials.run(data.withRoles(without(data.inputNames, input), data.outputNames));
}

} // namespace

RowNumbers addAblationSection(Page& page, const Trials& trials, const Trial& forward)
{
    const Dataset& data = trials.data();
    RowNumbers inputs = rowsWhere(data.inputNames.size(), [](std::size_t) { return true; });
    if (inputs.size() < 2)
    {
        return inputs;
    }
    TextRows table{{"Without"}};
    table[0].insert(table[0].end(), data.outputNames.begin(), data.outputNames.end());
    std::vector<double> losses(inputs.size());
    Progress progress("Input ablation");
    for (const std::size_t input : inputs)
    {
        const Trial trial = withoutInput(trials, data, data.inputNames[input]);
        table.push_back({data.inputNames[input]});
        for (std::size_t output = 0; output < data.outputNames.size(); ++output)
        {
            const double accuracy = trial.score(output).accuracy();
            const double loss = forward.score(output).accuracy() - accuracy;
            table.back().push_back(
                std::isnan(loss) ? "–" : fmt::format("{:.2f} ({:+.2f})", accuracy, -loss));
            losses[input] += std::isnan(loss) ? 0 : loss;
        }
        progress.update(static_cast<double>(input + 1) / static_cast<double>(inputs.size()));
    }
    page.section("Input ablation");
    page.paragraph("The accuracy in % of models fitted without one input, and its change from that "
                   "with all inputs. An input whose loss costs nothing is idle, or follows from "
                   "the others.");
    page.table(table);
    std::ranges::stable_sort(inputs, std::greater{}, [&](std::size_t i) { return losses[i]; });
    return inputs;
}

void addLearningSection(Page& page, const Trials& trials, const Trial& forward)
{
    const Names& outputs = trials.data().outputNames;
    TextRows table{{"Settings seen"}};
    std::vector<Plot> plots;
    for (const std::string& output : outputs)
    {
        table[0].push_back(output);
        plots.push_back({output, "distinct settings seen", "error on unseen rows, %", {{}, {}}});
    }
    Progress progress("Learning curves");
    for (const double share : {0.0625, 0.125, 0.25, 0.5, 0.75, 1.0})
    {
        const Trial trial = share == 1 ? forward : trials.run(trials.data(), share);
        progress.update(share);
        if (!trial.fault.empty())
        {
            continue;
        }
        table.push_back({fixed(trial.settingsSeen, 1)});
        for (std::size_t output = 0; output < outputs.size(); ++output)
        {
            std::vector<Series>& series = plots[output].series;
            series[0].x.push_back(trial.settingsSeen);
            series[0].y.push_back(trial.score(output).meanError());
            series[1] = {"", series[0].x, series[0].y, Series::Style::line};
            table.back().push_back(fixed(series[0].y.back(), 2));
        }
    }
    page.section("Learning curves");
    page.paragraph("The mean error in % on unseen rows, as the models see more settings. Where a "
                   "curve still falls at its end, more experiments will help.");
    page.plots(plots);
    page.table(table);
}

std::vector<Trial> addInverseSection(Page& page, const Trials& trials, const RowNumbers& inputs)
{
    const Dataset& data = trials.data();
    const Names dropped = data.outputNames.size() > 1 ? data.outputNames : Names();
    TextRows table{{"Setting", "From all outputs"}};
    for (const std::string& output : dropped)
    {
        table[0].push_back("Without " + output);
    }
    std::vector<Trial> found;
    Progress progress("Settings from sizes");
    for (const std::string& setting : picked(data.inputNames, inputs))
    {
        Names known = without(data.inputNames, setting);
        known.insert(known.end(), data.outputNames.begin(), data.outputNames.end());
        const Dataset turned = data.withRoles(known, {setting});
        found.push_back(trials.run(turned));
        table.push_back({setting, fixed(found.back().score(0).accuracy(), 2)});
        for (const std::string& output : dropped)
        {
            table.back().push_back(
                fixed(withoutInput(trials, turned, output).score(0).accuracy(), 2));
        }
        progress.update(static_cast<double>(found.size()) / static_cast<double>(inputs.size()));
    }
    page.section("Settings from sizes");
    page.paragraph("The accuracy in % with which a setting follows from the outputs and the other "
                   "inputs. The output whose loss costs most says most about that setting.");
    page.table(table);
    return found;
}

} // namespace meltTrack
