// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Settings.hpp"

#include "io/Error.hpp"
#include "study/SteadyPool.hpp"
#include "thermal/EntryNames.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <regex>

namespace meltTrack
{

bool looksLikeEntry(std::string_view column)
{
    // Two slashes, or one after a section's name, which leaves out units such as mm/s.
    static const std::regex keyPath(
        R"(([\w.-]+/[\w.-]+|material|feedstock|surface|powder|sources)(/[\w.-]+)+)",
        std::regex::icase);
    return boost::iequals(column, preheatEntry) || column == "interpassTemperature" ||
           (column.size() < 200 && std::regex_match(column.begin(), column.end(), keyPath));
}

void checkEntries(std::vector<MappedColumn>& columns, const Entries& section,
                  const CaseTemplate& original)
{
    for (MappedColumn& column : columns)
    {
        try
        {
            column.entry = column.entry.empty() ? "" : original.checkedEntry(column.entry);
        }
        catch (const Error& fault)
        {
            section.section(column.name)
                .reject("entry", fmt::format("is refused: {}", fault.what()));
        }
    }
}

void checkResult(const MappedColumn& column, const CaseTemplate& original)
{
    if (original.value(fmt::format("{}/application", controlsPath)) == flowSolver)
    {
        return;
    }
    if (std::ranges::contains(std::span(resultNames).subspan(conductionResultCount), column.result))
    {
        fail("{}: application must be meltFlowFoam, for the {} of the column {}",
             (original.folder() / controlsPath).string(), column.result, column.name);
    }
    const Entries sources = original.properties().section("sources");
    if (column.result.starts_with("bead") && !sources.json().front().contains("bead"))
    {
        sources.reject(sources.keys().front(),
                       fmt::format("lays no bead, so there is no {} for the column {}",
                                   column.result, column.name));
    }
}

std::vector<MappedColumn> entryColumns(const Table& table, const CaseTemplate& original)
{
    std::vector<MappedColumn> columns;
    for (const std::string& name : table.names())
    {
        // A slash without a unit's brackets or blanks is more likely a misspelt entry than not.
        if (looksLikeEntry(name) ||
            std::regex_match(name, std::regex(R"([A-Za-z]{3,30}/\w{1,30})")))
        {
            columns.push_back({name, inContext(table.file().string(),
                                               [&] { return original.checkedEntry(name); })});
        }
    }
    return columns;
}

std::vector<Json> changesOfRows(const Table& table, const std::vector<MappedColumn>& columns,
                                const CaseTemplate& original)
{
    std::vector<Json> rows(table.rowCount(), Json::object());
    for (const MappedColumn& column : columns)
    {
        if (column.entry.empty())
        {
            continue;
        }
        const std::vector<std::string_view> cells = table.words(column.name);
        const std::string own = original.value(column.entry).value_or("0");
        const bool holdsWords = own.starts_with('"') || std::isalpha(own.front()) != 0;
        const std::vector<double> numbers =
            holdsWords ? std::vector<double>() : table.numbersOrBlanks(column.name);
        for (std::size_t row = 0; row < rows.size(); ++row)
        {
            if (cells[row].empty() || rows[row].is_null())
            {
                rows[row] = nullptr;
                continue;
            }
            rows[row][column.entry] =
                holdsWords ? Json(cells[row]) : Json(column.toCase(numbers[row]));
        }
    }
    return rows;
}

std::vector<std::string> namesOf(const std::vector<MappedColumn>& columns)
{
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &MappedColumn::name);
    return names;
}

} // namespace meltTrack
