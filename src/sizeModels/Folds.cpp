// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Folds.hpp"

#include "fit/Random.hpp"
#include "sizeModels/Scale.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace meltTrack
{

std::vector<int> foldsOf(const Matrix& inputs, int count, std::uint64_t seed)
{
    std::vector<int> folds = settingsOf(inputs);
    std::vector<int> places(settingCount(folds));
    std::iota(places.begin(), places.end(), 0);
    Random(seed).shuffle(places);
    for (int& fold : folds)
    {
        fold = places[fold] % count;
    }
    return folds;
}

RowNumbers rowsIn(const std::vector<int>& folds, int fold)
{
    return rowsWhere(folds.size(), [&](std::size_t row) { return folds[row] == fold; });
}

RowNumbers rowsOutside(const std::vector<int>& folds, int fold)
{
    return rowsWhere(folds.size(), [&](std::size_t row) { return folds[row] != fold; });
}

double squaredDistance(const std::vector<double>& one, const std::vector<double>& other)
{
    double sum = 0;
    for (std::size_t i = 0; i < one.size(); ++i)
    {
        sum += (one[i] - other[i]) * (one[i] - other[i]);
    }
    return sum;
}

RowNumbers spreadRows(const Matrix& points, std::size_t count)
{
    RowNumbers rows;
    std::vector<double> gaps(points.size(), INFINITY);
    auto next = static_cast<std::size_t>(std::ranges::min_element(points) - points.begin());
    while (rows.size() < std::min(count, points.size()) && gaps[next] > 0)
    {
        rows.push_back(next);
        for (std::size_t row = 0; row < points.size(); ++row)
        {
            gaps[row] = std::min(gaps[row], squaredDistance(points[row], points[next]));
        }
        next = std::ranges::max_element(gaps) - gaps.begin();
    }
    return rows;
}

EvenSplit::EvenSplit(const Matrix& inputs)
{
    // Every stretch of this order covers the whole range, so dealing it out spreads each part.
    const RowNumbers order =
        spreadRows(Scales(inputs, Scaling::range).scaled(inputs), inputs.size());
    const std::vector<int> settings = settingsOf(inputs);
    constexpr std::array<int, 3> shares{70, 20, 13};
    std::array<int, 3> owed{};
    std::vector<int> partOfSetting(settingCount(settings));
    for (const std::size_t row : order)
    {
        std::ranges::transform(owed, shares, owed.begin(), std::plus());
        const auto part = std::ranges::max_element(owed) - owed.begin();
        owed[part] -= shares[0] + shares[1] + shares[2];
        partOfSetting[settings[row]] = static_cast<int>(part);
    }
    const std::array parts{&training, &validation, &test};
    for (std::size_t row = 0; row < inputs.size(); ++row)
    {
        parts[partOfSetting[settings[row]]]->push_back(row);
    }
}

} // namespace meltTrack
