// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/Designs.hpp"
#include "fit/Random.hpp"
#include "sizeModels/Dataset.hpp"

namespace meltTrack
{

inline double trueWidth(double power, double speed)
{
    return 200 * std::pow(power, 0.5) * std::pow(speed, -0.4);
}

// It steepens where a keyhole would form.
inline double trueDepth(double power, double speed)
{
    const double intensity = power / std::sqrt(speed);
    return 5 * intensity * (1.6 + 0.6 * std::tanh((intensity - 9) / 3));
}

// At 100 to 400 W and 400 to 1600 mm/s, with log-normal noise.
inline Dataset madeUpTracks(int count, double noise, std::uint64_t seed = 1)
{
    Dataset data{"tracks.csv", {"power", "speed"}, {"width", "depth"}};
    Random random(seed + 1000);
    for (const std::vector<double>& shares : latinHypercube(2, count, seed))
    {
        const double power = 100 + 300 * shares[0];
        const double speed = 400 + 1200 * shares[1];
        data.tableRows.push_back(data.rowCount());
        data.inputs.push_back({power, speed});
        data.outputs.push_back({trueWidth(power, speed) * std::exp(noise * random.normal()),
                                trueDepth(power, speed) * std::exp(noise * random.normal())});
    }
    return data;
}

} // namespace meltTrack
