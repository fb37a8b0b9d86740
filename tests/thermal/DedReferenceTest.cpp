// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/Track.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>

using namespace meltTrack;

namespace
{

// From a separate explicit finite-volume code with cells of 0.125 mm, at t = 2 s.
struct Reference
{
    double power;
    double speed; // mm/s
    const char* variant;
    Vec3 sizes;  // mm
    double lost; // J
};

constexpr std::array references{Reference{1500, 10, "", {2.874, 2.534, 0.598}, 24.7},
                                Reference{1500, 6, "", {3.420, 3.044, 0.907}, 28.5},
                                Reference{1500, 8, "", {3.121, 2.897, 0.739}, 26.4},
                                Reference{1800, 6, "", {4.042, 3.354, 1.173}, 37.2},
                                Reference{1800, 8, "", {3.725, 3.118, 0.992}, 34.4},
                                Reference{1800, 10, "", {3.467, 2.998, 0.845}, 32.2},
                                Reference{2000, 6, "", {4.312, 3.587, 1.331}, 43.5},
                                Reference{2000, 8, "", {4.098, 3.319, 1.142}, 40.3},
                                Reference{2000, 10, "", {3.830, 3.118, 0.988}, 37.5},
                                Reference{1500, 10, "gaussian", {3.472, 2.928, 0.522}, 32.6},
                                Reference{1500, 10, "flatTop", {3.624, 2.963, 0.530}, 33.7},
                                Reference{1500, 10, "latent heat", {3.058, 2.354, 0.546}, 24.4},
                                Reference{1500, 10, "no bead", {2.625, 2.375, 1.015}, 17.7}};

Json propertiesFor(double power, double speed, const std::string& variant)
{
    Json properties = dedProperties();
    Json& laser = properties["sources"]["laser"];
    laser.update({{"power", power}, {"speed", speed * 1e-3}});
    if (variant == "latent heat")
    {
        properties["material"]["latentHeat"] = 286e3;
    }
    else if (variant == "no bead")
    {
        laser.erase("bead");
    }
    else if (!variant.empty())
    {
        laser.update({{"type", variant}, {"depth", 0}});
    }
    return properties;
}

Vec3 millimetres(const Pool& pool)
{
    return {1e3 * pool.length, 1e3 * pool.width, 1e3 * pool.depth};
}

// For each size, the largest distance from the least-squares parabola through an evenly spaced
// series, in per cent.
Vec3 scatter(const std::vector<Vec3>& series)
{
    const auto count = static_cast<double>(series.size());
    const auto basis = [&](std::size_t i)
    {
        const double x = static_cast<double>(i) - (count - 1) / 2;
        return Vec3{1, x, x * x - (count * count - 1) / 12}; // orthogonal over the series
    };
    Vec3 largest{};
    for (int size = 0; size < 3; ++size)
    {
        std::vector<double> fit(series.size());
        for (int order = 0; order < 3; ++order)
        {
            double projection = 0;
            double norm = 0;
            for (std::size_t i = 0; i < series.size(); ++i)
            {
                projection += series[i][size] * basis(i)[order];
                norm += std::pow(basis(i)[order], 2);
            }
            for (std::size_t i = 0; i < series.size(); ++i)
            {
                fit[i] += projection / norm * basis(i)[order];
            }
        }
        for (std::size_t i = 0; i < series.size(); ++i)
        {
            largest[size] = std::max(largest[size], 100 * std::abs(series[i][size] / fit[i] - 1));
        }
    }
    return largest;
}

void checkRow(const Reference& row)
{
    Track track(propertiesFor(row.power, row.speed, row.variant), dedDomain(0.25e-3));
    std::vector<Vec3> history;
    for (int i = 40; i >= 0; --i)
    {
        track.solver.advanceTo(2 - i * 0.0037);
        history.push_back(millimetres(track.pool()));
    }
    Vec3 errors{};
    for (int size = 0; size < 3; ++size)
    {
        errors[size] = 100 * (history.back()[size] / row.sizes[size] - 1);
        EXPECT_LT(std::abs(errors[size]), 3);
        EXPECT_LT(scatter(history)[size], 1);
    }
    const auto [absorbed, lost, stored] = track.solver.energy();
    EXPECT_NEAR(absorbed / (0.3 * row.power * 2), 1, 1e-3);
    EXPECT_NEAR((lost + stored) / absorbed, 1, 1e-4);
    EXPECT_NEAR(lost / row.lost, 1, 0.05);
    fmt::print(
        "{} W, {} mm/s {}: {:.3f} mm, off by {:+.1f} %, scatter in time {:.2f} %, lost {:.1f} J\n",
        row.power, row.speed, row.variant, fmt::join(history.back(), " "), fmt::join(errors, " "),
        fmt::join(scatter(history), " "), lost);
}

} // namespace

TEST(DedReference, TheTutorialsSetting)
{
    checkRow(references.front());
}

TEST(FullDedReference, EveryOtherRow)
{
    std::ranges::for_each(std::span(references).subspan(1), checkRow);
}

TEST(FullDedReference, SizesVarySmoothlyWithSpeed)
{
    std::vector<Vec3> series;
    for (int i = 0; i < 12; ++i)
    {
        Track track(propertiesFor(1700, 7.3 + 0.137 * i, ""), dedDomain(0.25e-3));
        track.solver.advanceTo(2);
        series.push_back(millimetres(track.pool()));
    }
    fmt::print("scatter in speed {:.2f} %\n", fmt::join(scatter(series), " "));
    EXPECT_LT(std::ranges::max(scatter(series)), 1);
}
