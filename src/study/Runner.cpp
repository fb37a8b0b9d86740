// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Runner.hpp"

#include "io/Error.hpp"
#include "io/Parallel.hpp"
#include "io/Progress.hpp"
#include "io/StoredFormat.hpp"
#include "study/Command.hpp"
#include "study/Slurm.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <fcntl.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <iostream>
#include <map>

namespace meltTrack
{

namespace fs = std::filesystem;

namespace
{

constexpr StoredFormat listFormat{"meltSweep", 1};
constexpr const char* listFile = "cases.json";

bool hasFinished(const Path& folder)
{
    return fs::exists(folder / "finished");
}

std::string faultOf(const Path& folder)
{
    if (!fs::exists(folder / "failed"))
    {
        return "it was stopped, or never started";
    }
    std::string log = readText(folder / "failed", 1);
    if (const std::size_t banner = log.rfind("FOAM FATAL"); banner != std::string::npos)
    {
        log.erase(0, log.find('\n', banner));
    }
    return boost::trim_copy(log);
}

} // namespace

std::string fingerprint(std::string_view text)
{
    const boost::uuids::uuid digest =
        boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text.data(), text.size());
    return fmt::format("{:02x}", fmt::join(digest.end() - 7, digest.end(), ""));
}

std::string runScript(const std::vector<std::string>& programs, const std::string& afterwards)
{
    return fmt::format(R"sh(#!/bin/sh
# Source MeltTrackFoam's etc/bashrc first.
cd "$(dirname "$0")" || exit
rm -f finished failed
for program in {}; do
    if ! "$program" >"log.$program" 2>&1; then
        tail -n 12 "log.$program" >failed
        cat failed >&2
        exit 1
    fi
done
{}touch finished
)sh",
                       fmt::join(programs, " "), afterwards);
}

void checkRunnable(const Path& folder)
{
    const std::string whole = fs::weakly_canonical(fs::absolute(folder));
    if (whole.find_first_of(" \t\n\"'") != std::string::npos)
    {
        fail("OpenFOAM cannot run in \"{}\": choose a path without blanks or quotes", whole);
    }
}

Runner::Runner(Path folder, std::optional<std::vector<std::string>> sbatchOptions)
    : folder_(std::move(folder)), sbatchOptions_(std::move(sbatchOptions))
{
    checkRunnable(folder_);
    listedCases(folder_); // fails on a later version
    fs::create_directories(folder_ / "cases");

    // The solvers inherit the lock, so it holds until the last of them has ended.
    lock_ = open((folder_ / "lock").c_str(), O_CREAT | O_RDWR, 0666);
    if (lock_ < 0)
    {
        fail("{}: cannot be written: {}", folder_.string(), std::strerror(errno));
    }
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    {
        std::cout << "Waiting for an earlier run in " << folder_.string() << '\n' << std::flush;
        flock(lock_, LOCK_EX);
    }
    waitForArray(folder_, [] {});
}

Runner::~Runner()
{
    close(lock_);
}

std::vector<std::string> Runner::run(const std::vector<Job>& jobs)
{
    std::map<std::string, std::string> faults;
    std::vector<const Job*> due;
    for (const Job& job : jobs)
    {
        if (faults.try_emplace(job.name).second && !hasFinished(folderOf(job)))
        {
            due.push_back(&job);
        }
    }
    startedCount_ += due.size();

    Progress progress(sbatchOptions_ ? "Writing cases" : "Solving");
    const auto show = [&](Progress& task, long count)
    {
        task.update(static_cast<double>(count) / static_cast<double>(due.size()),
                    fmt::format("{} of {} cases", count, due.size()));
    };
    std::atomic<long> doneCount = 0;
    onAllCores(due.size(),
               [&](int i)
               {
                   const Path folder = folderOf(*due[i]);
                   try
                   {
                       fs::remove_all(folder);
                       due[i]->write(folder);
                       if (!sbatchOptions_)
                       {
                           runCommand({"sh", folder / "Allrun"});
                       }
                   }
                   catch (const Error& fault)
                   {
                       faults.at(due[i]->name) = fault.what();
                   }
                   show(progress, ++doneCount);
               });

    std::vector<Path> written;
    for (const Job* job : due)
    {
        if (faults[job->name].empty())
        {
            written.push_back(folderOf(*job));
        }
    }
    if (sbatchOptions_ && !written.empty())
    {
        submitArray(folder_, written, *sbatchOptions_);
        Progress solving("Solving");
        waitForArray(folder_, [&] { show(solving, std::ranges::count_if(written, hasFinished)); });
    }

    std::vector<std::string> outcomes;
    outcomes.reserve(jobs.size());
    for (const Job& job : jobs)
    {
        const bool hasFailed = faults[job.name].empty() && !hasFinished(folderOf(job));
        outcomes.push_back(hasFailed ? faultOf(folderOf(job)) : faults[job.name]);
    }
    return outcomes;
}

void Runner::list(const std::vector<std::string>& names) const
{
    Json stored = listFormat.stamp();
    stored["cases"] = names;
    writeText(folder_ / listFile, stored.dump(1));
}

std::optional<std::vector<Path>> listedCases(const Path& folder)
{
    const Path file = folder / listFile;
    if (!fs::exists(file))
    {
        return std::nullopt;
    }
    const std::vector<std::string> names =
        listFormat.parse(readText(file, 100), file).words("cases");
    std::vector<Path> cases(names.size());
    std::ranges::transform(names, cases.begin(),
                           [&](const std::string& name) { return folder / "cases" / name; });
    return cases;
}

} // namespace meltTrack
