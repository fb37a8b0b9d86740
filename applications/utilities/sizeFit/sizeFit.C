// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Tool.H"
#include "sizeModels/commands/Commands.hpp"

using Foam::argList;
using namespace meltTrack;

int main(int argc, char** argv)
{
    argList::addNote("Fits sizes to settings, and scores the fit on rows that it did not see.\n\n"
                     "Example: sizeFit tracks.csv -inputs '(power speed)' -outputs '(width depth)' "
                     "-save model.json");
    argList::addArgument("table", "CSV or xlsx, in any units");
    addOptions<argList>(
        {{"inputs", "(names)", "The columns of settings. Quote a name with blanks: (\"P [W]\" v)"},
         {"outputs", "(names)", "The columns of sizes; 0 means that nothing melted"},
         {"save", "file", "For the model"},
         {"model", "kind", "auto (the default), gp, powerLaw, mlp, bp or psoBp"},
         {"balling", "name", "A column of 0 and 1, from which the chance of balling is learned"},
         {"simulated", "table", "Simulated rows with the same columns, as meltSweep writes them"},
         {"merge", "bias|drop", "Learn the simulation's bias (the default), or pool the rows"},
         {"near", "share",
          "drop: leave out simulated rows this near a measured one; by default 0.05"},
         {"folds", "n", "Of the cross-validation; by default 5, and 0 for none"},
         {"foldColumn", "name", "A column that gives each row's fold"},
         {"split", "", "Also score an evenly spread 70:20:13 split"},
         {"test", "table", "Also score the rows of this table"},
         {"output", "file", "For the table with each row's cross-validated prediction"},
         {"plot", "file", "For parity plots and fitness curves, as SVG"},
         {"seed", "n", "Of folds and starting weights; by default 1"},
         {"hidden", "(units)", "Networks: by default (32 32) for mlp, and (12) for bp and psoBp"},
         {"search", "", "Networks: choose the hidden layers by cross-validation"},
         {"epochs", "n", "Networks: passes over the rows"},
         {"rate", "x", "Networks: the learning rate"},
         {"optimiser", "name", "mlp: rmsProp (the default), sgd, adaGrad or adam"}});
    return runTool(argc, argv, [](const argList& args) { runSizeFit(CommandLine::of(args)); });
}
