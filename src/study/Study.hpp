// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/CaseTemplate.hpp"
#include "study/Runner.hpp"
#include "study/SizedTrack.hpp"
#include "study/TrackResults.hpp"

namespace meltTrack
{

// What sweepDict and calibrateDict have in common.
struct StudyOptions
{
    static StudyOptions read(const Entries& dictionary, const CaseTemplate& original);
    static std::vector<std::string_view> keysWith(std::vector<std::string_view> others);

    bool sizesMeshes = false;
    double fineness = 1;
    bool keepsFields = false;
    std::optional<std::vector<std::string>> sbatchOptions;
};

// A job, with its first source's bead and until when that source is on.
struct Trial
{
    // Once the job has run in a folder.
    SteadyPool pool(const Path& caseFolder) const;

    Job job;
    double beamEnd;
    Bead bead;
};

// Makes jobs from a template case. Making one checks its settings, and writes nothing.
class Study
{
public:
    Study(const CaseTemplate& original, StudyOptions options);

    const CaseTemplate& original() const { return *original_; }
    const StudyOptions& options() const { return options_; }
    const std::string& solver() const { return solver_; }

    // On the template's own mesh. `controls` are added to its controlDict.
    Trial onOwnMesh(const Json& changes, const std::string& controls = "") const;

    // On a mesh for a pool of these sizes, or else of those that coarse runs find.
    Trial onSizedMesh(const Json& changes, const std::optional<Sizes>& pool = {}) const;

    SizedTrack sizedTrack(const Json& changes) const;

    // Runs blockMesh once for all jobs on the template's mesh, if they need that.
    void prepareMesh(Runner& runner) const;

private:
    void copyInputs(const Path& folder, const std::vector<std::string>& subfolders) const;

    const CaseTemplate* original_;
    StudyOptions options_;
    std::string solver_;
    std::vector<std::string> inputs_; // files, by their path in the case
    std::string inputsPrint_;
    Job meshJob_;
    mutable bool needsMesh_ = false;
    mutable Path mesh_;
};

} // namespace meltTrack
