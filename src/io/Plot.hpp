// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

// Points that are not finite are left out.
struct Series
{
    enum class Style
    {
        points,
        line,
        dashed
    };

    std::string label; // for the legend; may be empty
    std::vector<double> x;
    std::vector<double> y;
    Style style = Style::points;
    int colour = 0; // in a palette; -1 is grey
};

// Values at even steps over two ranges, x running fastest. They are drawn in bands of colour.
struct Shading
{
    std::array<double, 2> xRange;
    std::array<double, 2> yRange;
    int columns;
    std::vector<double> values;
    std::optional<std::array<double, 2>> valueRange{};
};

struct Plot
{
    // Predicted against measured values, with the line on which they agree.
    static Plot parity(std::string title, std::string xLabel, std::string yLabel,
                       std::vector<Series> series);

    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<Series> series{};
    std::optional<Shading> shading{};
};

// One SVG picture, with the plots side by side in rows. It can also stand within an HTML page.
std::string asSvg(const std::vector<Plot>& plots);

// Text that stays text in HTML or SVG.
std::string escaped(std::string_view text);

} // namespace meltTrack
