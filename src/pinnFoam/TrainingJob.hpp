// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/Trainer.hpp"
#include "pinnFoam/Validation.hpp"

namespace meltTrack
{

// What a pinnDict asks for. All input is read and checked before any long work starts.
class TrainingJob
{
public:
    // `endTime` applies unless the dictionary has its own. Labelled cases are found from
    // `caseFolder`.
    TrainingJob(const Entries& pinnDict, const Json& caseRecord, double endTime,
                const Path& caseFolder);

    Model train(const Domain& domain) const;

    // Against solver runs at a Latin hypercube of settings.
    Validation validate(const Model& model, const Domain& domain) const;

private:
    ProcessWindow window_;
    TrainingOptions options_;
    std::vector<LabelledCase> labelled_;
    int validationSettings_ = 8;
    int validationSeed_ = 1;
};

} // namespace meltTrack
