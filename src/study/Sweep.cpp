// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Sweep.hpp"

#include "io/Error.hpp"
#include "io/Progress.hpp"
#include "study/Settings.hpp"
#include "study/Study.hpp"
#include "study/SweepDesign.hpp"
#include "thermal/EntryNames.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <iostream>
#include <set>

namespace meltTrack
{

namespace
{

// The settings to run, from a table or a design.
struct Rows
{
    std::string where(std::size_t row) const
    {
        return table ? table->where(row) : fmt::format("row {} of the design", row + 1);
    }

    std::unique_ptr<Table> table;
    std::vector<NumberColumn> design;
    std::vector<Json> changes; // null for a row with a blank
};

// Columns that are named after entries need no map, and take its place.
Rows readRows(const Path& file, std::vector<MappedColumn> columns, const CaseTemplate& original)
{
    std::erase_if(columns, [](const MappedColumn& column) { return column.entry.empty(); });
    const std::vector<std::string> mapped = namesOf(columns);
    const auto isSetting = [&](std::string_view cell)
    {
        return looksLikeEntry(cell) ||
               std::ranges::any_of(mapped, [&](auto& name) { return boost::iequals(name, cell); });
    };
    Rows rows;
    rows.table = std::make_unique<Table>(
        file, isSetting,
        mapped.empty() ? "after an entry, such as sources/laser/power" : mapped.front(),
        mostSweepRows);
    const Table& table = *rows.table;
    if (std::ranges::any_of(table.names(), looksLikeEntry))
    {
        std::erase_if(columns, [&](const MappedColumn& column) { return !table.has(column.name); });
        for (const MappedColumn& column : entryColumns(table, original))
        {
            if (std::ranges::count(columns, column.name, &MappedColumn::name) == 0)
            {
                columns.push_back(column);
            }
        }
    }
    rows.changes = changesOfRows(table, columns, original);
    table.reportBlanks(namesOf(columns), "are not simulated");
    return rows;
}

Rows designRows(const Entries& sweepDict, const std::vector<MappedColumn>& columns)
{
    Rows rows{nullptr, designedRuns(sweepDict), {}};
    rows.changes.resize(rows.design.front().values.size());
    for (const NumberColumn& factor : rows.design)
    {
        const MappedColumn& column = *std::ranges::find(columns, factor.name, &MappedColumn::name);
        if (column.entry.empty())
        {
            sweepDict.section("columns").reject(column.name,
                                                "needs an entry, except with -runSheet");
        }
        for (std::size_t row = 0; row < rows.changes.size(); ++row)
        {
            const double value = factor.values[row];
            rows.changes[row][column.entry] =
                factor.words.empty() ? Json(column.toCase(value))
                                     : Json(factor.words[static_cast<std::size_t>(value)]);
        }
    }
    return rows;
}

struct Outcome
{
    SteadyPool pool{.verdict = Verdict::blank};
    std::string caseName{};
    std::string fault{};
};

// A mesh that is far too coarse for a beam hides its pool altogether.
bool meltsOnSizedMesh(const Study& study, const Json& changes)
{
    try
    {
        const SizedTrack track = study.sizedTrack(changes);
        return track.solve(track.mesh(track.roughPool(), roughFineness)).verdict !=
               Verdict::unmelted;
    }
    catch (const Error&)
    {
        return false; // not a kind of track that can be sized
    }
}

std::vector<Outcome> simulate(const Study& study, const Rows& rows, bool timesCooling)
{
    const std::string controls =
        timesCooling ? "functions { coolingTime { type coolingTime; libs (meltFunctionObjects); "
                       "enabled yes; writeControl timeStep; writeInterval 1; } }\n"
                     : "";
    std::vector<std::size_t> filled;
    std::vector<Job> jobs;
    std::vector<Trial> trials;
    Progress checking("Checking rows");
    for (std::size_t row = 0; row < rows.changes.size(); ++row)
    {
        if (const Json& changes = rows.changes[row]; !changes.is_null())
        {
            const Trial trial = inContext(rows.where(row),
                                          [&]
                                          {
                                              return study.options().sizesMeshes
                                                         ? study.onSizedMesh(changes)
                                                         : study.onOwnMesh(changes, controls);
                                          });
            filled.push_back(row);
            jobs.push_back(trial.job);
            trials.push_back({{}, trial.beamEnd, trial.bead});
        }
        checking.update(static_cast<double>(row + 1) / static_cast<double>(rows.changes.size()));
    }

    std::cout << fmt::format("Sweeping {} rows with {}, on {}\n", jobs.size(), study.solver(),
                             study.options().sizesMeshes ? "a mesh sized for each"
                                                         : "the template's mesh")
              << std::flush;
    Runner runner(study.original().folder() / "sweep", study.options().sbatchOptions);
    study.prepareMesh(runner);
    const std::size_t meshRuns = runner.startedCount();
    const std::vector<std::string> faults = runner.run(jobs);
    std::cout << fmt::format("Ran {} cases; any others were finished before, or repeat a row\n",
                             runner.startedCount() - meshRuns);

    std::vector<Outcome> outcomes(rows.changes.size());
    std::set<std::string> finished;
    for (std::size_t i = 0; i < jobs.size(); ++i)
    {
        Outcome& outcome = outcomes[filled[i]];
        outcome = {SteadyPool(), jobs[i].name, faults[i]};
        try
        {
            if (outcome.fault.empty())
            {
                outcome.pool = trials[i].pool(runner.folderOf(jobs[i]));
                if (timesCooling)
                {
                    readCoolingTime(runner.folderOf(jobs[i]), trials[i].beamEnd, outcome.pool);
                }
                finished.insert(jobs[i].name);
            }
        }
        catch (const Error& fault)
        {
            outcome.fault = fault.what();
        }
        if (outcome.pool.verdict == Verdict::unmelted && !study.options().sizesMeshes &&
            meltsOnSizedMesh(study, rows.changes[filled[i]]))
        {
            outcome.pool.verdict = Verdict::coarse;
        }
    }
    runner.list({finished.begin(), finished.end()});
    return outcomes;
}

// Without any, the pool's sizes, and those of a wire's bead.
std::vector<MappedColumn> wantedResults(std::vector<MappedColumn> columns,
                                        const CaseTemplate& original)
{
    std::erase_if(columns, [](const MappedColumn& column) { return column.result.empty(); });
    if (columns.empty())
    {
        const bool hasWire =
            original.properties().json()["sources"].front().contains(pointerTo("bead/wireFeed"));
        for (const std::string_view name : std::span(resultNames).first(hasWire ? 5 : 3))
        {
            columns.push_back({.name = std::string(name), .result = std::string(name)});
        }
    }
    for (const MappedColumn& column : columns)
    {
        checkResult(column, original);
    }
    return columns;
}

std::vector<NumberColumn> resultColumns(const std::vector<MappedColumn>& columns,
                                        const std::vector<Outcome>& outcomes)
{
    std::vector<NumberColumn> added;
    for (const MappedColumn& column : columns)
    {
        std::vector<double>& values = added.emplace_back(column.name).values;
        for (const Outcome& outcome : outcomes)
        {
            values.push_back(outcome.pool.verdict >= Verdict::failed
                                 ? NAN
                                 : column.toUser(outcome.pool.result(column.result)));
        }
    }
    NumberColumn verdicts{"simulation", {}, {verdictNames.begin(), verdictNames.end()}};
    NumberColumn cases{"case", {}};
    for (const Outcome& outcome : outcomes)
    {
        verdicts.values.push_back(static_cast<int>(outcome.pool.verdict));
        cases.values.push_back(static_cast<double>(cases.words.size()));
        cases.words.push_back(outcome.caseName.empty() ? "" : "sweep/cases/" + outcome.caseName);
    }
    added.insert(added.end(), {verdicts, cases});
    return added;
}

void report(const Rows& rows, const std::vector<Outcome>& outcomes, bool couldBeSized)
{
    std::array<int, verdictNames.size()> counts{};
    std::string faults;
    for (std::size_t row = 0; row < outcomes.size(); ++row)
    {
        const Outcome& outcome = outcomes[row];
        constexpr int mostShown = 5;
        if (++counts[static_cast<int>(outcome.pool.verdict)] <= mostShown && !outcome.fault.empty())
        {
            faults += fmt::format("\n{}, in sweep/cases/{}: {}", rows.where(row), outcome.caseName,
                                  outcome.fault);
        }
    }
    for (const Verdict verdict :
         {Verdict::unmelted, Verdict::boundary, Verdict::unsettled, Verdict::coarse})
    {
        if (const int count = counts[static_cast<int>(verdict)]; count > 0)
        {
            std::cout << fmt::format("Warning: {} of {} tracks {}{}\n", count, outcomes.size(),
                                     meaningOf(verdict),
                                     !couldBeSized || verdict == Verdict::unmelted
                                         ? ""
                                         : "; -sized gives each row a mesh of its own");
        }
    }
    if (!faults.empty())
    {
        fail("{} of {} cases failed. The others are in the table, and are not run again.{}",
             counts[static_cast<int>(Verdict::failed)], outcomes.size(), faults);
    }
}

} // namespace

void runSweep(const CaseTemplate& original, const Entries& sweepDict, SweepFiles files)
{
    std::vector<MappedColumn> columns = readSweepColumns(sweepDict);
    if (!columns.empty())
    {
        checkEntries(columns, sweepDict.section("columns"), original);
    }
    if (sweepDict.has("file") && sweepDict.has("design"))
    {
        sweepDict.reject("file", "stands instead of a design; remove one of them");
    }
    if (files.rows.empty() && sweepDict.has("file"))
    {
        files.rows = original.folder() / sweepDict.word("file");
    }
    const bool isNamed = !files.output.empty();
    files.output = isNamed ? files.output : original.folder() / "sweep.csv";
    checkOutput(files.output,
                {files.rows, original.folder() / propertiesPath, original.folder() / controlsPath});

    const Study study(original, StudyOptions::read(sweepDict, original));
    Rows rows = files.rows.empty() ? designRows(sweepDict, columns)
                                   : readRows(files.rows, columns, original);
    const std::vector<MappedColumn> wanted = wantedResults(columns, original);
    const bool timesCooling = std::ranges::count(wanted, "coolingTime", &MappedColumn::result) > 0;
    if (timesCooling && study.options().sizesMeshes)
    {
        sweepDict.reject(
            "columns",
            "ask for the coolingTime, which depends on the plate's size; set `mesh template`");
    }
    const std::vector<Outcome> outcomes = simulate(study, rows, timesCooling);

    const std::vector<NumberColumn> results = resultColumns(wanted, outcomes);
    rows.design.insert(rows.design.end(), results.begin(), results.end());
    const auto write = [&](const Path& file)
    {
        rows.table ? rows.table->writeWith(file, results, "_simulated")
                   : writeTable(file, rows.design);
    };
    isNamed ? write(files.output) : writeKeepingEarlier(original.folder(), {{files.output, write}});
    std::cout << fmt::format("Wrote the simulated pools to {}\n", files.output.string());
    report(rows, outcomes, !study.options().sizesMeshes && study.solver() != flowSolver);
}

} // namespace meltTrack
