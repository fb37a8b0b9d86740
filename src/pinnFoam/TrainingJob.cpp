// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/TrainingJob.hpp"

#include "io/Error.hpp"
#include "io/Progress.hpp"

#include <iostream>

namespace meltTrack
{

namespace
{

std::vector<Path> labelFiles(const Path& caseFolder)
{
    const Path folder = caseFolder / "postProcessing";
    if (!std::filesystem::is_directory(caseFolder))
    {
        fail("labels: there is no case {}", caseFolder.string());
    }
    std::vector<Path> files;
    std::error_code missing;
    // The function object's folder has its arguments in its name, or a name of the user's choice.
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder, missing))
    {
        if (file.path().filename() == "labels.csv")
        {
            files.push_back(file.path());
        }
    }
    if (files.empty())
    {
        fail("labels: {} holds none. Solve that case with `#includeFunc thermalLabels` among its "
             "functions",
             folder.string());
    }
    std::ranges::sort(files);
    return files;
}

TrainingOptions readOptions(const Entries& entries)
{
    entries.allowOnly({"steps", "batch", "width", "hiddenLayers", "learningRate", "labelWeight",
                       "seed", "threads"});
    const TrainingOptions usual;
    return {entries.integerOr("steps", usual.steps, 1, 100'000'000),
            entries.integerOr("batch", usual.batch, 64, 65536),
            entries.integerOr("width", usual.width, 4, 512),
            entries.integerOr("hiddenLayers", usual.hiddenLayers, 1, 12),
            entries.numberOr("learningRate", usual.learningRate, Range::positive),
            entries.numberOr("labelWeight", usual.labelWeight, Range::notNegative),
            entries.integerOr("seed", usual.seed, 0, 2'000'000'000),
            entries.integerOr("threads", usual.threads, 1, 64)};
}

LabelledCase readLabelledCase(const Path& caseFolder, const ProcessWindow& window)
{
    LabelledCase result;
    for (const Path& path : labelFiles(caseFolder))
    {
        const LabelFile file = LabelFile::read(path);
        if (const auto difference = window.differenceFrom(file.caseRecord.json()))
        {
            fail("{}: these labels are from another case: there {}", path.string(), *difference);
        }
        const std::vector<double> values =
            window.valuesOf(Process::read(file.caseRecord.section("properties")));
        inContext(path.string(), [&] { window.checkValues(values); });
        if (!result.labels.empty() && values != result.values)
        {
            fail("{}: the settings changed when this case was restarted", path.string());
        }
        result.values = values;
        std::ranges::copy_if(file.labels, std::back_inserter(result.labels),
                             [&](const Label& label) { return label.time <= window.endTime(); });
    }
    return result;
}

ProcessWindow readWindow(const Entries& pinnDict, const Json& caseRecord, double endTime)
{
    pinnDict.allowOnly({"parameters", "labels", "endTime", "training", "validation"});
    if (!pinnDict.has("endTime") && endTime <= 0)
    {
        fail("system/controlDict: endTime must be above zero");
    }
    return {Entries(caseRecord, "the case"), pinnDict.section("parameters"),
            pinnDict.numberOr("endTime", endTime, Range::positive)};
}

} // namespace

TrainingJob::TrainingJob(const Entries& pinnDict, const Json& caseRecord, double endTime,
                         const Path& caseFolder)
    : window_(readWindow(pinnDict, caseRecord, endTime))
{
    if (pinnDict.has("training"))
    {
        options_ = readOptions(pinnDict.section("training"));
    }
    if (pinnDict.has("validation"))
    {
        const Entries validation = pinnDict.section("validation");
        validation.allowOnly({"settings", "seed"});
        validationSettings_ = validation.integerOr("settings", validationSettings_, 1, 1000);
        validationSeed_ = validation.integerOr("seed", validationSeed_, 0, 2'000'000'000);
    }
    if (pinnDict.has("labels"))
    {
        for (const std::string& folder : pinnDict.words("labels"))
        {
            labelled_.push_back(readLabelledCase(caseFolder / folder, window_));
        }
    }
}

Model TrainingJob::train(const Domain& domain) const
{
    std::cout << fmt::format("Training on the energy balance and {} labelled cases: {} steps\n",
                             labelled_.size(), options_.steps)
              << std::flush;
    const Progress clock("");
    Model model = meltTrack::train(window_, domain, labelled_, options_);
    std::cout << fmt::format("Trained in {:.0f} s\n", clock.elapsedSeconds()) << std::flush;
    return model;
}

Validation TrainingJob::validate(const Model& model, const Domain& domain) const
{
    const int count = window_.parameters().empty() ? 1 : validationSettings_;
    return {model, domain, window_.latinHypercube(count, validationSeed_)};
}

} // namespace meltTrack
