// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/Scale.hpp"

#include "sizeModels/Dataset.hpp"

#include <algorithm>
#include <numeric>

namespace meltTrack
{

Scale Scale::of(std::vector<double> values, Scaling scaling)
{
    const auto [low, high] = std::ranges::minmax(values);
    if (scaling == Scaling::range)
    {
        return {false, (low + high) / 2, high > low ? (high - low) / 2 : 1};
    }
    Scale scale{low > 0};
    const auto rescale = [&](const Scale& by)
    { std::ranges::transform(values, values.begin(), [&](double v) { return by.scaled(v); }); };
    rescale(scale);
    scale.centre = meanOf(values);
    rescale({false, scale.centre});
    scale.unit = high > low ? rootMeanSquare(values) : 1;
    return scale;
}

Scales::Scales(const Matrix& rows, Scaling scaling) : scales_(rows.front().size())
{
    for (std::size_t column = 0; column < scales_.size(); ++column)
    {
        scales_[column] = Scale::of(columnOf(rows, column), scaling);
    }
}

Scales::Scales(const Entries& stored, const std::string& key, std::size_t count)
{
    for (const std::vector<double>& row : storedRows(stored, key, 3))
    {
        scales_.push_back({row[0] != 0, row[1], row[2]});
    }
    if (scales_.size() != count || std::ranges::min(scales_, {}, &Scale::unit).unit <= 0)
    {
        stored.reject(key, "is damaged: it must give each column a positive unit");
    }
}

Matrix Scales::scaled(Matrix rows) const
{
    for (std::vector<double>& row : rows)
    {
        std::ranges::transform(scales_, row, row.begin(), &Scale::scaled);
    }
    return rows;
}

std::vector<double> Scales::logUnits() const
{
    std::vector<double> units(scales_.size());
    std::ranges::transform(scales_, units.begin(), &Scale::logUnit);
    return units;
}

void Scales::store(const Record& record, const std::string& key) const
{
    Matrix rows;
    for (const Scale& scale : scales_)
    {
        rows.push_back({scale.isLog ? 1.0 : 0.0, scale.centre, scale.unit});
    }
    record.set(key, rows);
}

double meanOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double meanAbsolute(const std::vector<double>& values)
{
    return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                 [](double value) { return std::abs(value); }) /
           static_cast<double>(values.size());
}

double rootMeanSquare(const std::vector<double>& values)
{
    return std::sqrt(sumOfSquares(values) / static_cast<double>(values.size()));
}

} // namespace meltTrack
