// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/pinnSurrogate/SurrogateField.H"
#include "io/Error.hpp"
#include "meltCase/EarlierResults.H"
#include "meltCase/Program.H"
#include "pinnFoam/training/Trainer.hpp"

#include "sigFpe.H"

#include <nlohmann/json.hpp>

using Foam::argList;
using namespace meltTrack;

namespace
{

void store(const TrainedModel& trained, const Foam::Time& runTime, bool overwrite)
{
    const Path file = modelFile(runTime);
    const Path history = file.parent_path() / "history.csv";
    std::vector<Path> earlier{file, history};
    std::erase_if(earlier, [](const Path& path) { return !std::filesystem::exists(path); });
    if (!earlier.empty() && !overwrite)
    {
        makeRoom(runTime, earlier, false);
    }
    Json validation = trained.validation.summary();
    validation["fault"] = trained.fault;
    trained.model.save(file, validation);
    writeTable(history, trained.history);
    Foam::Info << "Stored the model in " << file.c_str() << "\n\n"
               << trained.report.c_str() << Foam::endl;
}

void trainCase(const argList& args, Foam::Time& runTime, const Foam::fvMesh& mesh)
{
    const Foam::sigFpe::ignore forLibTorch;
    const Path folder = caseFolder(runTime);
    const Path dict = dictionaryOption(args, "pinnDict");
    const InitialState initial = readInitialState(mesh);
    const TrainingPlan plan(toEntries(readDictionary(dict)), readCaseRecord(mesh, initial),
                            initial.domain, runTime.endTime().value(), folder);
    if (args.found("export"))
    {
        const Path file = pathOption(args, "export");
        if (std::filesystem::exists(file) && !args.found("overwrite"))
        {
            fail("-export {} exists already; give -overwrite to replace it", file.string());
        }
        exportProblem(plan, initial.domain, file);
        return;
    }

    const Path checkpoint = modelFile(runTime).parent_path() / "checkpoint.pt";
    const bool imports = args.found("import");
    const TrainedModel trained =
        imports ? importWeights(plan, initial.domain, pathOption(args, "import"))
                : train(plan, initial.domain, checkpoint);
    store(trained, runTime, args.found("overwrite"));
    if (!imports)
    {
        std::filesystem::remove(checkpoint);
    }
    if (!trained.fault.empty())
    {
        fail("the model was stored, but {}", trained.fault);
    }
}

} // namespace

int main(int argc, char** argv)
{
    argList::addNote("Trains one network for the case's whole process window, stores it in\n"
                     "constant/pinn/model.json, and prints its error against the solver.\n\n"
                     "Example: blockMesh && pinnTrain");
    argList::addOption("dict", "file", "Use this instead of system/pinnDict");
    argList::addOption("export", "file", "Do not train, but write the problem for pinnDriver");
    argList::addOption("import", "file", "Do not train, but take the weights from pinnDriver");
    argList::addBoolOption("overwrite",
                           "Replace an earlier model instead of moving it to previous/");
    argList::noFunctionObjects();
    return runOnCase(argc, argv, trainCase);
}
