// SPDX-License-Identifier: GPL-3.0-or-later
#include "wall/WallCommand.hpp"

#include "io/Error.hpp"
#include "study/CaseTexts.hpp"
#include "thermal/Process.hpp"
#include "wall/BeadModel.hpp"
#include "wall/WallCase.hpp"

#include <boost/scope/scope_exit.hpp>
#include <nlohmann/json.hpp>

#include <iostream>

#include <unistd.h>

namespace meltTrack
{

namespace fs = std::filesystem;

namespace
{

double lengthOf(const std::string& option, const std::string& text)
{
    const double length = inContext(fmt::format("-{} {}", option, text),
                                    [&] { return parseQuantity(text, Quantity::length); });
    if (length <= 0 || length > 2)
    {
        fail("-{} {}: would be {:g} m, and must lie between 0 and 2 m; add a unit, as in 12mm",
             option, text, length);
    }
    return length;
}

WallSite readSite(const CommandLine& line, const Process& process, double initialTemperature)
{
    WallSite site{lengthOf("length", line.text("length")), std::nullopt, std::nullopt,
                  process.interpassTemperature, initialTemperature};
    if (line.has("plate"))
    {
        const Names sizes = line.list("plate");
        if (sizes.size() != 3)
        {
            fail("-plate needs a length, a width and a thickness, as in '(150mm 80mm 10mm)'");
        }
        std::ranges::transform(sizes, site.plate.emplace().begin(),
                               [](const std::string& size) { return lengthOf("plate", size); });
    }
    if (line.has("clamp"))
    {
        site.clampH = line.positive("clamp");
    }
    if (line.has("interpass"))
    {
        site.interpassTemperature = line.positive("interpass", Quantity::temperature);
    }
    if (site.interpassTemperature && *site.interpassTemperature <= process.surface.ambient)
    {
        fail("the interpass temperature of {:g} K is not above the surroundings' {:g} K. For "
             "degrees Celsius write -interpass 150C",
             *site.interpassTemperature, process.surface.ambient);
    }
    return site;
}

// The bead takes the model's width. Its height follows from the feed, if the case has one.
Entries withBead(const Entries& properties, const Bead& foreseen)
{
    Json changed = properties.json();
    Json& bead = changed["sources"].front()["bead"];
    bead.erase("contactAngle");
    bead.erase("height");
    bead["width"] = foreseen.width;
    if (!bead.contains("feedRate") && !bead.contains("wireFeed"))
    {
        bead["height"] = foreseen.height;
    }
    return {changed, "the planned bead"};
}

void report(const std::vector<NumberColumn>& plan, const Layout& layout, const Bead& foreseen,
            double width)
{
    for (const NumberColumn& column : plan)
    {
        std::cout << fmt::format("{:<20} {:.5g}\n", column.name, column.values.front());
    }
    if (std::abs(layout.width() / width - 1) > 0.02)
    {
        std::cout << fmt::format("Warning: no settings within the bounds give {:.4g} mm, so the "
                                 "wall is {:.4g} mm wide\n",
                                 1e3 * width, 1e3 * layout.width());
    }
    if (std::abs(foreseen.height / layout.bead.height - 1) > 0.1)
    {
        std::cout << fmt::format(
            "Warning: the model's bead is {:.3g} mm high, but the feed fills the case's shape to "
            "{:.3g} mm, which the plan uses. Check the bead's shape and catchment\n",
            1e3 * foreseen.height, 1e3 * layout.bead.height);
    }
}

} // namespace

void runWallPlan(const CommandLine& line, const CaseTemplate& original, const Entries& sweepDict)
{
    const Path folder = fs::absolute(line.text("output")).lexically_normal();
    checkNewCase(folder);
    const Entries sources = original.properties().section("sources");
    if (sources.keys().size() != 1 || sources.json().front()["path"].contains("file"))
    {
        original.properties().reject(
            "sources", "must be one source without a path file, for a wall to be planned");
    }
    const double width = lengthOf("width", line.text("width"));
    const double height = lengthOf("height", line.text("height"));

    const BeadModel model(line, original, sweepDict);
    noteSimulatedOutputs(model.model());
    const auto [beads, settings] = model.span(width);
    const Json changes = model.changesAt(settings);
    const Bead foreseen = model.beadAt(settings);
    const Entries properties = withBead(original.with(changes).properties, foreseen);
    const Process process = Process::read(properties);
    const Layout layout(process.sources.front().bead.value_or(Bead{}), beads, height);
    const WallSite site = readSite(line, process, original.initialTemperature(changes));

    // Finding the dwells takes a while and may fail, so the case appears only once it is whole.
    const Path target = folder.has_filename() ? folder : folder.parent_path();
    const Path draft = fmt::format("{}.draft{}", target.string(), getpid());
    const boost::scope::scope_exit removeDraft(
        [&]
        {
            std::error_code ignored;
            fs::remove_all(draft, ignored);
        });
    const WallTimes times = writeWallCase(draft, properties, layout, site);

    std::vector<NumberColumn> plan(settings.size());
    for (std::size_t input = 0; input < plan.size(); ++input)
    {
        plan[input] = {model.model().inputNames()[input], {settings[input]}};
    }
    plan.insert(plan.end(), {{"beadWidth_mm", {1e3 * layout.bead.width}},
                             {"beadHeight_mm", {1e3 * layout.bead.height}},
                             {"beadsPerLayer", {1.0 * layout.beads}},
                             {"hatch_mm", {1e3 * layout.hatch}},
                             {"layers", {1.0 * layout.layers}},
                             {"layerHeight_mm", {1e3 * layout.layerHeight}},
                             {"wallWidth_mm", {1e3 * layout.width()}},
                             {"wallHeight_mm", {1e3 * layout.height()}},
                             {"depositing_s", {times.depositing}},
                             {"dwelling_s", {times.dwelling}}});
    writeTable(draft / "plan.csv", plan);
    fs::rename(draft, target);
    report(plan, layout, foreseen, width);
    std::cout << fmt::format("Wrote plan.csv, constant/wall.gcode and a case to solve to {}\n",
                             line.text("output"));
}

} // namespace meltTrack
