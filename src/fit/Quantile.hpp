// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace meltTrack
{

// Interpolates between the two nearest values. NaN if there are none.
inline double quantile(std::vector<double> values, double share)
{
    if (values.empty())
    {
        return NAN;
    }
    const double position = std::clamp(share, 0.0, 1.0) * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::ranges::nth_element(values, below);
    const double above = below + 1 == values.end() ? *below : *min_element(below + 1, values.end());
    return std::lerp(*below, above, position - std::floor(position));
}

inline double median(std::vector<double> values)
{
    return quantile(std::move(values), 0.5);
}

// The standard deviation of normal noise, from the median distance to the median.
inline double robustDeviation(std::vector<double> values)
{
    const double middle = median(values);
    for (double& value : values)
    {
        value = std::abs(value - middle);
    }
    return 1.4826 * median(std::move(values));
}

} // namespace meltTrack
