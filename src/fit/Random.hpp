// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <boost/random/mersenne_twister.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace meltTrack
{

// The same draws from a seed on every platform, which the standard distributions do not promise.
class Random
{
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    // In [0, 1).
    double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

    double normal()
    {
        const double radius = std::sqrt(-2 * std::log1p(-uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    std::size_t below(std::size_t count)
    {
        return static_cast<std::size_t>(uniform() * static_cast<double>(count));
    }

    template <class Item>
    void shuffle(std::vector<Item>& items)
    {
        for (std::size_t i = 0; i < items.size(); ++i)
        {
            std::swap(items[i], items[i + below(items.size() - i)]);
        }
    }

private:
    boost::random::mt19937_64 engine_;
};

} // namespace meltTrack
