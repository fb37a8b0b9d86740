// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/training/TrainingPlan.hpp"

#include "io/Error.hpp"
#include "pinnFoam/fused/FusedKernel.hpp"
#include "study/Runner.hpp"
#include "thermal/SetupCheck.hpp"

#include <boost/container_hash/hash.hpp>
#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

constexpr int largestSeed = 2'000'000'000;
constexpr int largestSteps = 100'000'000;

// The longer the next round would be, the more must be wrong for it to be taken.
constexpr std::array usualAims{Tolerance{.meanPercent = 0.12, .poolPercent = 1},
                               Tolerance{.meanPercent = 0.3, .poolPercent = 2}};
constexpr Tolerance usualLimit{.meanPercent = 1, .poolPercent = 5};
constexpr int usualMostSteps = 280'000;

// A first round this short lets a loose target be met early.
constexpr int firstStepsToTarget = 2500;

constexpr LearningOptions paperOptions{.method = Method::pointwise,
                                       .optimiser = OptimiserKind::adam,
                                       .schedule = ScheduleKind::plateau,
                                       .steps = 12000,
                                       .batch = 256,
                                       .learningRate = 3e-3};
constexpr int paperWidth = 64;
constexpr double paperLabelWeight = 1000; // the paper gives none

Entries sectionOf(const Entries& entries, const char* key)
{
    return entries.has(key) ? entries.section(key) : Entries(Json::object(), "");
}

template <class Kind>
Kind choiceOr(const Entries& entries, const char* key, Kind usual,
              const std::vector<std::string_view>& known)
{
    return entries.has(key) ? static_cast<Kind>(entries.choice(key, known)) : usual;
}

ProcessWindow readWindow(const Entries& pinnDict, const Json& caseRecord, double endTime)
{
    pinnDict.allowOnly({"parameters", "unknowns", "labels", "measurements", "endTime", "device",
                        "training", "target", "validation"});
    if (!pinnDict.has("endTime") && endTime <= 0)
    {
        fail("system/controlDict: endTime must be above zero");
    }
    return {Entries(caseRecord, "the case"), pinnDict,
            pinnDict.numberOr("endTime", endTime, Range::positive)};
}

void checkMesh(const ProcessWindow& window, const Domain& domain)
{
    if (domain.isRefined())
    {
        fail("the network trains on a uniform or graded mesh, and this one is refined");
    }
    for (const Values& corner : window.lattice(2))
    {
        inContext("at a corner of the parameters' ranges",
                  [&] { checkSetup(Part(domain, Setting(window, corner).process())); });
    }
}

LearningOptions readLearning(const Entries& training, bool hasTarget)
{
    const Method method = choiceOr(training, "method", Method::controlVolume,
                                   {methodNames.begin(), methodNames.end()});
    const LearningOptions usual = method == Method::pointwise ? paperOptions : LearningOptions{};
    if (training.numberOr("decay", usual.decay, Range::fraction) == 0)
    {
        training.reject("decay", "must be above zero");
    }
    return {
        method,
        choiceOr(training, "optimiser", usual.optimiser, {"soap", "adam"}),
        choiceOr(training, "schedule", usual.schedule, {"linear", "plateau", "fixed"}),
        training.integerOr("steps", hasTarget ? firstStepsToTarget : usual.steps, 1, largestSteps),
        training.integerOr("batch", usual.batch, 128, 65536),
        training.numberOr("learningRate", usual.learningRate, Range::positive),
        training.integerOr("patience", usual.patience, 1, largestSteps),
        training.numberOr("decay", usual.decay),
        training.integerOr("threads", usual.threads, 1, 64)};
}

void readNetwork(const Entries& training, const Path& caseFolder, TrainingPlan& plan)
{
    const bool isPointwise = plan.learning.method == Method::pointwise;
    if (isPointwise && !plan.window.parameters().empty())
    {
        training.reject("method", "pointwise learns one setting, as in its paper; remove the "
                                  "parameters, and use startFrom for other settings");
    }
    plan.width = training.integerOr("width", isPointwise ? paperWidth : plan.width, widthStep, 512);
    if (plan.width % widthStep != 0)
    {
        training.reject("width", fmt::format("must be a multiple of {}", widthStep));
    }
    plan.hiddenLayers = training.integerOr("hiddenLayers", plan.hiddenLayers, 1, 12);
    plan.seed = training.integerOr("seed", plan.seed, 0, largestSeed);
    if (!training.has("startFrom"))
    {
        return;
    }
    if (training.has("width") || training.has("hiddenLayers"))
    {
        training.reject("startFrom", "sets the network's size; remove width and hiddenLayers");
    }
    plan.start = Model::load(caseFolder / training.word("startFrom"));
    if (plan.start->method() != plan.learning.method)
    {
        training.reject("startFrom", "is a model of the other method");
    }
}

void readObservations(const Entries& pinnDict, const Domain& domain, const Path& caseFolder,
                      TrainingPlan& plan)
{
    const auto listed = [&](const char* key)
    { return pinnDict.has(key) ? pinnDict.words(key) : std::vector<std::string>{}; };
    for (const std::string& folder : listed("labels"))
    {
        const Path given = caseFolder / folder;
        for (const Path& solved : listedCases(given).value_or(std::vector{given}))
        {
            readLabelledCase(solved, plan.window, plan.labels);
            ++plan.labelledCases;
        }
    }
    for (const std::string& file : listed("measurements"))
    {
        readMeasurements(caseFolder / file, plan.window, domain, plan.measurements);
    }
    if (plan.hasUnknowns() && plan.measurements.size() == 0)
    {
        pinnDict.reject("unknowns", "need measurements");
    }
}

void readTarget(const Entries& pinnDict, const Entries& training, TrainingPlan& plan)
{
    // A network that follows measurements, or labels alone, is not meant to match the solver.
    const bool followsSolver = plan.usesPhysics && plan.learning.method == Method::controlVolume &&
                               (plan.measurements.size() == 0 || plan.hasUnknowns());
    if (pinnDict.has("target"))
    {
        plan.limit = Tolerance::read(pinnDict.section("target"));
        plan.aims = {plan.limit};
    }
    else if (followsSolver && !training.has("steps"))
    {
        plan.aims.assign(usualAims.begin(), usualAims.end());
        plan.limit = usualLimit;
    }
    plan.mostSteps =
        training.integerOr("mostSteps", std::max(usualMostSteps, plan.learning.steps),
                           training.has("steps") ? plan.learning.steps : 1, largestSteps);
    plan.learning.steps = std::min(plan.learning.steps, plan.mostSteps);

    const Entries validation = sectionOf(pinnDict, "validation");
    validation.allowOnly({"settings", "seed"});
    const int count = validation.integerOr("settings", 8, 1, 100);
    plan.validationSettings =
        plan.window.latinHypercube(plan.window.parameters().empty() ? 1 : count,
                                   validation.integerOr("seed", 1, 0, largestSeed));
}

std::int64_t fingerprintOf(const Entries& pinnDict, const Domain& domain, const TrainingPlan& plan)
{
    Json dictionary = pinnDict.json();
    dictionary.erase("device");
    return static_cast<std::int64_t>(boost::hash_value(
        std::tuple(dictionary.dump(), plan.window.caseRecord().dump(), plan.window.endTime(),
                   domain.grid().edges(0), domain.grid().edges(1), domain.grid().edges(2),
                   plan.labels.temperatures, plan.measurements.temperatures)));
}

} // namespace

TrainingPlan::TrainingPlan(const Entries& pinnDict, const Json& caseRecord, const Domain& domain,
                           double endTime, const Path& caseFolder)
    : window(readWindow(pinnDict, caseRecord, endTime))
{
    const Entries training = sectionOf(pinnDict, "training");
    training.allowOnly({"method", "optimiser", "schedule", "steps", "mostSteps", "batch",
                        "learningRate", "patience", "decay", "threads", "width", "hiddenLayers",
                        "seed", "startFrom", "physics", "sampling", "labelWeight",
                        "measurementWeight", "checkpointInterval"});
    device = chooseDevice(pinnDict.has("device") ? pinnDict.word("device") : "auto",
                          "pinnDict's device");
    learning = readLearning(training, pinnDict.has("target"));
    readNetwork(training, caseFolder, *this);
    usesPhysics = training.flagOr("physics", usesPhysics);
    sampling = choiceOr(training, "sampling", sampling, {"regions", "uniform"});
    labelWeight = training.numberOr(
        "labelWeight", learning.method == Method::pointwise ? paperLabelWeight : labelWeight,
        Range::notNegative);
    measurementWeight =
        training.numberOr("measurementWeight", measurementWeight, Range::notNegative);
    checkpointInterval =
        training.numberOr("checkpointInterval", checkpointInterval, Range::notNegative);

    checkMesh(window, domain);
    readObservations(pinnDict, domain, caseFolder, *this);
    if (!usesPhysics && labels.size() == 0 && (measurements.size() == 0 || hasUnknowns()))
    {
        training.reject("physics", "is off, and there are no labels to learn from");
    }
    readTarget(pinnDict, training, *this);
    fingerprint = fingerprintOf(pinnDict, domain, *this);
}

} // namespace meltTrack
