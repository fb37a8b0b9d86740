// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/Dataset.hpp"

#include <cstdint>

namespace meltTrack
{

// A fold, counted from 0, for each row. Rows of one setting share theirs. There are fewer folds
// where there are fewer settings.
std::vector<int> foldsOf(const Matrix& inputs, int count = 5, std::uint64_t seed = 1);

RowNumbers rowsIn(const std::vector<int>& folds, int fold);
RowNumbers rowsOutside(const std::vector<int>& folds, int fold);

// Up to `count` distinct rows, each as far as can be from those before it.
RowNumbers spreadRows(const Matrix& points, std::size_t count);

// Settings shared out 70:20:13, each part spread evenly over the inputs.
struct EvenSplit
{
    explicit EvenSplit(const Matrix& inputs);

    RowNumbers training;
    RowNumbers validation;
    RowNumbers test;
};

double squaredDistance(const std::vector<double>& one, const std::vector<double>& other);

} // namespace meltTrack
