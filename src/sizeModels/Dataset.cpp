// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Dataset.hpp"

#include "io/Error.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

namespace meltTrack
{

namespace
{

const std::string simulatedSuffix = "_simulated";
const std::string verdictColumn = "simulation";

void checkShape(const Table& table, const Names& inputs, const Names& outputs)
{
    if (inputs.empty() || outputs.empty() ||
        std::max(inputs.size(), outputs.size()) > Dataset::mostColumns)
    {
        fail("a size model has 1 to {0} inputs and 1 to {0} outputs", Dataset::mostColumns);
    }
    Names all = inputs;
    all.insert(all.end(), outputs.begin(), outputs.end());
    for (const std::string& name : all)
    {
        if (std::ranges::count_if(all, [&](auto& other) { return boost::iequals(name, other); }) >
            1)
        {
            fail("{} stands twice among the inputs and outputs", name);
        }
    }
    if (table.rowCount() > Dataset::mostRows)
    {
        fail("{}: has {} rows, above the limit of {} for a fit", table.file().string(),
             table.rowCount(), Dataset::mostRows);
    }
}

// A sweep leaves a measured column as it is, and adds the suffix to its own.
bool comesFromSweep(const Table& table, const std::string& output)
{
    return table.has(output) && table.has(verdictColumn) && !table.has(output + simulatedSuffix);
}

void reportDoubtfulRuns(const Table& table)
{
    const std::vector<std::string_view> verdicts = table.words(verdictColumn);
    for (const std::string_view doubt : {"coarse", "unsettled", "boundary"})
    {
        if (const auto first = std::ranges::find(verdicts, doubt); first != verdicts.end())
        {
            std::cout << fmt::format("Warning: {}: is the first of {} simulated rows marked {}; "
                                     "they are used as they are\n",
                                     table.where(first - verdicts.begin()),
                                     std::ranges::count(verdicts, doubt), doubt);
        }
    }
}

std::vector<double> readBalling(const Table& table, const std::string& column)
{
    std::vector<double> flags = table.numbersOrBlanks(column);
    for (std::size_t row = 0; row < flags.size(); ++row)
    {
        if (flags[row] != 0 && flags[row] != 1 && !std::isnan(flags[row]))
        {
            fail("{}: {} must be 0 or 1, but is {}", table.where(row), column, flags[row]);
        }
    }
    table.reportBlanks({column}, "say nothing about balling");
    return flags;
}

} // namespace

Dataset Dataset::subset(const RowNumbers& rows) const
{
    return {source,
            inputNames,
            outputNames,
            picked(inputs, rows),
            picked(outputs, rows),
            balling.empty() ? balling : picked(balling, rows),
            picked(tableRows, rows),
            isSimulated};
}

void Dataset::append(const Dataset& other)
{
    inputs.insert(inputs.end(), other.inputs.begin(), other.inputs.end());
    outputs.insert(outputs.end(), other.outputs.begin(), other.outputs.end());
    tableRows.insert(tableRows.end(), other.tableRows.begin(), other.tableRows.end());
    balling.resize(balling.empty() ? 0 : rowCount(), NAN);
}

Dataset Dataset::withRoles(const Names& newInputs, const Names& newOutputs) const
{
    const auto valuesAt = [&](std::size_t row, const Names& names, bool zeroIsBlank)
    {
        std::vector<double> values;
        values.reserve(names.size());
        for (const std::string& name : names)
        {
            const std::size_t input = std::ranges::find(inputNames, name) - inputNames.begin();
            const bool isInput = input < inputNames.size();
            const double value =
                isInput
                    ? inputs[row][input]
                    : outputs[row].at(std::ranges::find(outputNames, name) - outputNames.begin());
            values.push_back(!isInput && zeroIsBlank && value == 0 ? NAN : value);
        }
        return values;
    };
    Dataset turned{source, newInputs, newOutputs, {}, {}, balling, tableRows, isSimulated};
    for (std::size_t row = 0; row < rowCount(); ++row)
    {
        turned.inputs.push_back(valuesAt(row, newInputs, true));
        turned.outputs.push_back(valuesAt(row, newOutputs, false));
    }
    return turned.subset(
        rowsWhere(rowCount(), [&](std::size_t row) { return !hasBlank(turned.inputs[row]); }));
}

Dataset readDataset(const Table& table, const Names& inputs, const Names& outputs,
                    const std::string& ballingColumn)
{
    checkShape(table, inputs, outputs);
    Dataset data{table.file().string(), inputs, outputs, rowsOf(table, inputs),
                 rowsOf(table, outputs)};
    table.reportBlanks(inputs, "lack a setting and are left out");
    for (const std::string& output : outputs)
    {
        if (table.has(output))
        {
            table.reportBlanks({output}, "are left out for that output");
        }
        data.isSimulated = data.isSimulated || comesFromSweep(table, output);
    }
    if (data.isSimulated)
    {
        reportDoubtfulRuns(table);
    }
    if (!ballingColumn.empty())
    {
        data.balling = readBalling(table, ballingColumn);
    }
    data.tableRows = rowsWhere(table.rowCount(), [](std::size_t) { return true; });
    return data.subset(
        rowsWhere(data.rowCount(), [&](std::size_t row) { return !hasBlank(data.inputs[row]); }));
}

Dataset readSimulated(const Table& table, const Names& inputs, const Names& outputs)
{
    Names columns = outputs;
    for (std::string& name : columns)
    {
        name += table.has(name + simulatedSuffix) ? simulatedSuffix : "";
    }
    if (std::ranges::none_of(columns, [&](const std::string& name) { return table.has(name); }))
    {
        fail("{}: has none of the outputs, such as {}", table.file().string(), outputs.front());
    }
    Dataset data = readDataset(table, inputs, columns);
    data.outputNames = outputs;
    data.isSimulated = true;
    return data;
}

std::vector<double> columnOf(const Matrix& rows, std::size_t column)
{
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(), [&](const auto& row) { return row[column]; });
    return values;
}

Matrix rowsOf(const Table& table, const Names& columns)
{
    Matrix rows(table.rowCount(), std::vector<double>(columns.size(), NAN));
    for (std::size_t column = 0; column < columns.size(); ++column)
    {
        if (table.has(columns[column]))
        {
            const std::vector<double> values = table.numbersOrBlanks(columns[column]);
            for (std::size_t row = 0; row < rows.size(); ++row)
            {
                rows[row][column] = values[row];
            }
        }
    }
    return rows;
}

bool hasBlank(const std::vector<double>& row)
{
    return std::ranges::any_of(row, [](double value) { return !std::isfinite(value); });
}

std::vector<int> settingsOf(const Matrix& inputs)
{
    std::map<std::vector<double>, int> numbers;
    std::vector<int> settings;
    settings.reserve(inputs.size());
    for (const std::vector<double>& row : inputs)
    {
        settings.push_back(numbers.try_emplace(row, numbers.size()).first->second);
    }
    return settings;
}

int settingCount(const std::vector<int>& settings)
{
    return settings.empty() ? 0 : std::ranges::max(settings) + 1;
}

} // namespace meltTrack
