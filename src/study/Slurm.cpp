// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Slurm.hpp"

#include "io/Error.hpp"
#include "study/Command.hpp"

#include <chrono>
#include <iostream>
#include <regex>
#include <thread>

namespace meltTrack
{

namespace
{

// Slurm's default MaxArraySize is 1001. Beyond it, each task runs several cases.
constexpr std::size_t mostTasks = 1000;

constexpr const char* idFile = "slurmJob";

} // namespace

void submitArray(const Path& folder, const std::vector<Path>& cases,
                 const std::vector<std::string>& sbatchOptions)
{
    std::string list;
    for (const Path& each : cases)
    {
        list += each.lexically_relative(folder).string();
        list += '\n';
    }
    const std::size_t tasks = std::min(cases.size(), mostTasks);
    writeText(folder / "slurmCases", list);
    writeText(folder / "slurmTask", fmt::format(R"(#!/bin/sh
awk -v task="$SLURM_ARRAY_TASK_ID" '(NR - 1) % {} == task' slurmCases | while read -r folder; do
    sh "$folder/Allrun" </dev/null
done
)",
                                                tasks));
    std::vector<std::string> command{"sbatch", "--job-name=meltSweep", "--ntasks=1",
                                     "--output=log.slurm", "--open-mode=append"};
    command.insert(command.end(), sbatchOptions.begin(), sbatchOptions.end());
    command.insert(command.end(), {"--parsable", fmt::format("--array=0-{}", tasks - 1),
                                   "--chdir=" + folder.string(), folder / "slurmTask"});
    const CommandResult answer = runCommand(command);

    // The id has a line of its own, perhaps with a cluster's name, among any warnings.
    std::smatch id;
    if (!answer.succeeded ||
        !std::regex_search(answer.output, id, std::regex(R"((?:^|\n)(\d+)(;.*)?\n)")))
    {
        fail("Slurm refused the job array: {}", answer.output);
    }
    writeText(folder / idFile, id[1].str());
}

void waitForArray(const Path& folder, const std::function<void()>& meanwhile)
{
    if (!std::filesystem::exists(folder / idFile))
    {
        return;
    }
    const std::string id = readText(folder / idFile, 1);
    std::cout << fmt::format("Waiting for Slurm's job {0}. It goes on if you stop this; `scancel "
                             "{0}` ends it.\n",
                             id)
              << std::flush;
    constexpr int mostSilences = 10;
    int silences = 0;
    for (double pause = 1;; pause = std::min(1.1 * pause, 30.0))
    {
        const CommandResult queue = runCommand({"squeue", "--noheader", "--jobs=" + id});
        if (queue.succeeded ? queue.output.empty()
                            : queue.output.find("Invalid job id") != std::string::npos)
        {
            break;
        }
        silences = queue.succeeded ? 0 : silences + 1;
        if (silences == mostSilences)
        {
            fail("squeue does not answer; run this again later to carry on: {}", queue.output);
        }
        meanwhile();
        std::this_thread::sleep_for(std::chrono::duration<double>(pause));
    }
    std::filesystem::remove(folder / idFile);
}

} // namespace meltTrack
