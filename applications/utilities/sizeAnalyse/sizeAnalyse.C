// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/Analysis.hpp"
#include "io/CommandLine.hpp"
#include "meltCase/Tool.H"

using Foam::argList;
using namespace meltTrack;

namespace
{

void run(const argList& args)
{
    const CommandLine line = CommandLine::of(args);
    if (line.has("noModels"))
    {
        line.refuse({"model", "seed"}, "has no use with -noModels");
    }
    for (const char* required : {"inputs", "outputs"})
    {
        line.text(required);
    }
    const auto surface = static_cast<SurfaceKind>(line.choice("surface", surfaceKindNames));
    const auto model = static_cast<ModelKind>(line.choice("model", modelKindNames));
    analyse(
        {.table = line.files[0],
         .inputs = line.list("inputs"),
         .outputs = line.list("outputs"),
         .folder = line.text("output"),
         .surface = line.has("surface") ? std::optional(surface) : std::nullopt,
         .model = {.kind = line.has("model") ? model : ModelKind::gp,
                   .seed = static_cast<std::uint64_t>(line.integerOr("seed", 1, 0, 1'000'000'000))},
         .fitsModels = !line.has("noModels"),
         .power = line.list("power"),
         .speed = line.textOr("speed", "")});
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote(
        "Writes a report on a table of settings and sizes: correlations, response "
        "surfaces with ANOVA, and how well the sizes can be predicted.\n\nExample: "
        "sizeAnalyse tracks.csv -inputs '(power speed)' -outputs '(width depth)' -output report");
    argList::addArgument("table", "CSV or xlsx, in any units");
    addOptions<argList>(
        {{"inputs", "(names)", "The columns of settings. Quote a name with blanks: (\"P [W]\" v)"},
         {"outputs", "(names)", "The columns of sizes"},
         {"output", "folder", "For report.html and its tables"},
         {"surface", "kind",
          "linear, interaction, quadratic (the default), or reduced: quadratic without its aliased "
          "terms"},
         {"model", "kind", "Of the size models, as in sizeFit; by default gp, which is quick"},
         {"noModels", "", "Leave out all that needs size models, which is most of the time"},
         {"seed", "n", "Of folds and starting weights; by default 1"},
         {"power", "(names)", "For the energy density: the power, or the voltage and the current"},
         {"speed", "name", "For the energy density: the travel speed"}});
    return runTool(argc, argv, run);
}
