// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "functionObjects/MeltFunctionObject.H"
#include "thermal/Labels.hpp"

namespace Foam::functionObjects
{

// Samples T for pinnTrain: densely near the source, sparsely far from it, and in full cells of
// metal only. The file, postProcessing/<name>/<start>/labels.csv, appears when the run ends.
//
//     #includeFunc thermalLabels
//
// | Key     | Meaning                 | Default                           |
// | samples | draws at each time step | 1000, and 40,000 in all at most   |
// | seed    | of the random draws     | 0                                 |
class thermalLabels : public fvMeshFunctionObject, public meltTrack::SolverReader
{
public:
    TypeName("thermalLabels");

    thermalLabels(const word& name, const Time& runTime, const dictionary& dict);
    ~thermalLabels() override;

    bool execute() override { return true; }
    bool write() override;
    bool end() final;

private:
    void start(const dictionary& dict);
    int drawsNow();

    std::optional<int> samples_;
    double lastDrawn_ = -GREAT; // s
    meltTrack::Process process_;
    meltTrack::CellSampler sampler_{0};
    std::unique_ptr<meltTrack::LabelWriter> writer_;
};

} // namespace Foam::functionObjects
