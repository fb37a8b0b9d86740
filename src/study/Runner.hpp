// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

#include <functional>
#include <optional>

namespace meltTrack
{

// A case that is named after all that goes into it, and so never needs to run twice.
struct Job
{
    std::string name;

    // Writes the case, with an Allrun from runScript. Any thread may call it.
    std::function<void(const Path&)> write;
};

// A name that only the same text gives.
std::string fingerprint(std::string_view text);

// An Allrun that runs programs into logs, then some shell lines, and marks the case as finished.
std::string runScript(const std::vector<std::string>& programs, const std::string& afterwards = "");

// Fails if OpenFOAM could not run a case in or under this folder.
void checkRunnable(const Path& folder);

// Runs cases in <folder>/cases, on this machine's cores or through Slurm.
class Runner
{
public:
    // Waits until no other run, or what is left of a killed one, uses the folder.
    Runner(Path folder, std::optional<std::vector<std::string>> sbatchOptions);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    Path folderOf(const Job& job) const { return folder_ / "cases" / job.name; }

    // Runs those that have not finished before. Gives why each one failed, or an empty text.
    std::vector<std::string> run(const std::vector<Job>& jobs);

    // By all calls so far.
    std::size_t startedCount() const { return startedCount_; }

    // Notes which cases the folder stands for now, as it also keeps those of earlier plans.
    void list(const std::vector<std::string>& names) const;

private:
    Path folder_;
    std::optional<std::vector<std::string>> sbatchOptions_;
    int lock_;
    std::size_t startedCount_ = 0;
};

// The cases that were listed in a folder, or nothing if it is not a Runner's.
std::optional<std::vector<Path>> listedCases(const Path& folder);

} // namespace meltTrack
