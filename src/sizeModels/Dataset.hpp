// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/LeastSquares.hpp"
#include "io/Table.hpp"

namespace meltTrack
{

using Names = std::vector<std::string>;
using RowNumbers = std::vector<std::size_t>;

// Settings and the sizes that they gave, in the user's own units.
struct Dataset
{
    static constexpr std::size_t mostRows = 50'000;
    static constexpr std::size_t mostColumns = 20;

    std::size_t rowCount() const { return inputs.size(); }
    Dataset subset(const RowNumbers& rows) const;
    void append(const Dataset& other);

    // The same rows with other roles: any column may become an input or an output. Rows that then
    // lack an input, or have a size of zero for one, are left out.
    Dataset withRoles(const Names& newInputs, const Names& newOutputs) const;

    std::string source; // for messages
    Names inputNames{};
    Names outputNames{};
    Matrix inputs{};               // rows by inputs
    Matrix outputs{};              // rows by outputs: NaN where blank, 0 where nothing melted
    std::vector<double> balling{}; // 0, 1 or NaN for each row; empty if it was not recorded
    RowNumbers tableRows{};        // where each row stands in its table
    bool isSimulated = false;
};

// Prints which rows have blanks. An output that the table lacks is blank throughout.
Dataset readDataset(const Table& table, const Names& inputs, const Names& outputs,
                    const std::string& ballingColumn = "");

// The simulated sizes of a table, from the column NAME_simulated where a sweep wrote one.
Dataset readSimulated(const Table& table, const Names& inputs, const Names& outputs);

std::vector<double> columnOf(const Matrix& rows, std::size_t column);

// Rows by columns of a table, NaN where blank or where the table has no such column.
Matrix rowsOf(const Table& table, const Names& columns);

bool hasBlank(const std::vector<double>& row);

// Numbers the distinct rows in the order in which they first stand.
std::vector<int> settingsOf(const Matrix& inputs);
int settingCount(const std::vector<int>& settings);

template <class Item>
std::vector<Item> picked(const std::vector<Item>& items, const RowNumbers& rows)
{
    std::vector<Item> some;
    some.reserve(rows.size());
    for (const std::size_t row : rows)
    {
        some.push_back(items[row]);
    }
    return some;
}

template <class Test>
RowNumbers rowsWhere(std::size_t count, const Test& passes)
{
    RowNumbers rows;
    for (std::size_t row = 0; row < count; ++row)
    {
        if (passes(row))
        {
            rows.push_back(row);
        }
    }
    return rows;
}

} // namespace meltTrack
