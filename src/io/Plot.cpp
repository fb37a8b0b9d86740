// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace meltTrack
{

namespace
{

constexpr int plotWidth = 440;
constexpr int plotHeight = 350;
constexpr std::size_t plotsInRow = 3;
constexpr double left = 66;
constexpr double right = 376;
constexpr double top = 46;
constexpr double bottom = 304;

// More would hide each other, and swell the file.
constexpr std::size_t mostPoints = 2000;

// Okabe and Ito's palette and viridis, which colour-blind readers can tell apart.
constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
constexpr std::array bands{"#440154", "#482878", "#3e4989", "#31688e", "#26828e",
                           "#1f9e89", "#35b779", "#6ece58", "#b5de2b", "#fde725"};

struct Axis
{
    void include(const std::vector<double>& values)
    {
        for (const double value : values)
        {
            low = std::isfinite(value) ? std::min(low, value) : low;
            high = std::isfinite(value) ? std::max(high, value) : high;
        }
    }

    void widen(double share)
    {
        const bool isEmpty = low > high;
        const double margin = high - low > 1e-9 * std::abs(high) ? share * (high - low)
                                                                 : 0.05 * std::abs(high) + 1e-12;
        low = isEmpty ? 0 : low - margin;
        high = isEmpty ? 1 : high + margin;
    }

    double share(double value) const { return (value - low) / (high - low); }

    std::vector<double> ticks() const
    {
        const double rough = (high - low) / 6;
        const double power = std::pow(10.0, std::floor(std::log10(rough)));
        const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
        std::vector<double> found;
        for (int i = 0; i < 8 && (std::ceil(low / step) + i) * step <= high + 1e-9 * step; ++i)
        {
            found.push_back((std::ceil(low / step) + i) * step + 0.0);
        }
        return found;
    }

    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();
};

class Drawing
{
public:
    explicit Drawing(const Plot& plot)
    {
        if (plot.shading)
        {
            x_ = {plot.shading->xRange[0], plot.shading->xRange[1]};
            y_ = {plot.shading->yRange[0], plot.shading->yRange[1]};
        }
        for (const Series& series : plot.series)
        {
            x_.include(series.x);
            y_.include(series.y);
        }
        x_.widen(0.03);
        y_.widen(0.03);
        drawAxes(plot);
        if (plot.shading)
        {
            draw(*plot.shading);
        }
        double legend = left;
        for (const Series& series : plot.series)
        {
            const char* colour =
                series.colour < 0 ? "#777" : palette[series.colour % palette.size()];
            draw(series, colour);
            if (!series.label.empty())
            {
                add(R"(<text x="{}" y="{}" text-anchor="start" fill="{}">{} {}</text>)", legend,
                    top - 7, colour, series.style == Series::Style::points ? "●" : "—",
                    escaped(series.label));
                legend += 26 + 6.8 * static_cast<double>(series.label.size());
            }
        }
    }

    const std::string& text() const { return text_; }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> format, Args&&... args)
    {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
    }

    double across(double x) const { return std::lerp(left, right, x_.share(x)); }
    double down(double y) const { return std::lerp(bottom, top, y_.share(y)); }

    void drawAxes(const Plot& plot)
    {
        for (const double tick : x_.ticks())
        {
            add(R"(<path d="M{0:.1f} {1}V{2}" stroke="#ddd"/><text x="{0:.1f}" y="{3}">{4:g}</text>)",
                across(tick), top, bottom, bottom + 15, tick);
        }
        for (const double tick : y_.ticks())
        {
            add(R"(<path d="M{1} {0:.1f}H{2}" stroke="#ddd"/>)"
                R"(<text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
                down(tick), left, right, left - 4, tick);
        }
        add(R"(<path d="M{0} {2}H{1}V{3}H{0}z" fill="none" stroke="#555"/>)", left, right, top,
            bottom);
        add(R"(<text x="{0}" y="20" font-weight="bold">{1}</text><text x="{0}" y="{2}">{3}</text>)",
            (left + right) / 2, escaped(plot.title), bottom + 33, escaped(plot.xLabel));
        add(R"svg(<text transform="translate(15 {}) rotate(-90)">{}</text>)svg", (top + bottom) / 2,
            escaped(plot.yLabel));
    }

    void draw(const Series& series, const char* colour)
    {
        const bool isLine = series.style != Series::Style::points;
        std::string path;
        for (std::size_t i = 0; i < series.x.size(); i += 1 + series.x.size() / mostPoints)
        {
            if (std::isfinite(series.x[i] + series.y[i]))
            {
                path += fmt::format("{}{:.1f} {:.1f}{}", isLine && !path.empty() ? 'L' : 'M',
                                    across(series.x[i]), down(series.y[i]), isLine ? "" : "h0");
            }
        }
        add(R"(<path d="{}" fill="none" stroke="{}" stroke-linecap="round" {}/>)", path, colour,
            series.style == Series::Style::dashed ? R"(stroke-dasharray="5 4")"
            : isLine                              ? R"(stroke-width="2")"
            : series.x.size() > 300               ? R"(stroke-width="3" opacity=".7")"
                                                  : R"(stroke-width="7" opacity=".8")");
    }

    void draw(const Shading& shading)
    {
        Axis range;
        const auto given = shading.valueRange;
        range.include(given ? std::vector(given->begin(), given->end()) : shading.values);
        range.widen(0);
        const int rows = static_cast<int>(shading.values.size()) / shading.columns;
        const auto edge = [](const std::array<double, 2>& ends, int count, int i)
        { return std::lerp(ends[0], ends[1], std::clamp((i - 0.5) / (count - 1), 0.0, 1.0)); };
        const auto bandAt = [&](int row, int column)
        {
            const double value = shading.values[row * shading.columns + column];
            return std::isfinite(value)
                       ? static_cast<int>(std::clamp(10 * range.share(value), 0.0, 9.0))
                       : -1;
        };
        std::array<std::string, bands.size()> paths;
        for (int row = 0; row < rows; ++row)
        {
            for (int start = 0, end = 1; end <= shading.columns; ++end)
            {
                const int band = bandAt(row, start);
                if (end < shading.columns && bandAt(row, end) == band)
                {
                    continue;
                }
                if (band >= 0)
                {
                    paths[band] += fmt::format("M{0:.1f} {2:.1f}H{1:.1f}V{3:.1f}H{0:.1f}z",
                                               across(edge(shading.xRange, shading.columns, start)),
                                               across(edge(shading.xRange, shading.columns, end)),
                                               down(edge(shading.yRange, rows, row)),
                                               down(edge(shading.yRange, rows, row + 1)));
                }
                start = end;
            }
        }
        const double step = (bottom - top) / bands.size();
        for (int band = 0; band < std::ssize(bands); ++band)
        {
            add(R"(<path d="{}M{} {:.1f}h12v{:.1f}h-12z" fill="{}" shape-rendering="crispEdges"/>)",
                paths[band], right + 6, bottom - band * step, -step, bands[band]);
        }
        for (int band = 0; band <= std::ssize(bands); band += 2)
        {
            add(R"(<text x="{}" y="{:.1f}" dy="4" text-anchor="start">{:.4g}</text>)", right + 19,
                bottom - band * step,
                std::stod(fmt::format("{:.3g}", std::lerp(range.low, range.high, band / 10.0))));
        }
    }

    Axis x_;
    Axis y_;
    std::string text_;
};

} // namespace

Plot Plot::parity(std::string title, std::string xLabel, std::string yLabel,
                  std::vector<Series> series)
{
    Axis both;
    for (const Series& points : series)
    {
        both.include(points.x);
        both.include(points.y);
    }
    both.widen(0);
    series.push_back({"", {both.low, both.high}, {both.low, both.high}, Series::Style::dashed, -1});
    return {std::move(title), std::move(xLabel), std::move(yLabel), std::move(series)};
}

std::string asSvg(const std::vector<Plot>& plots)
{
    const std::size_t columns = plots.size() == 4 ? 2 : std::min(plots.size(), plotsInRow);
    const std::size_t rows = plots.empty() ? 0 : (plots.size() - 1) / columns + 1;
    std::string text = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12" text-anchor="middle">)"
        R"(<rect width="100%" height="100%" fill="white"/>)",
        columns * plotWidth, rows * plotHeight);
    for (std::size_t i = 0; i < plots.size(); ++i)
    {
        text += fmt::format("\n<g transform=\"translate({} {})\">{}</g>", i % columns * plotWidth,
                            i / columns * plotHeight, Drawing(plots[i]).text());
    }
    return text + "\n</svg>\n";
}

std::string escaped(std::string_view text)
{
    std::string safe;
    for (const char letter : text)
    {
        const bool isMarkup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
        const bool isControl = static_cast<unsigned char>(letter) < ' ';
        safe +=
            isMarkup ? fmt::format("&#{};", int{letter}) : std::string(1, isControl ? ' ' : letter);
    }
    return safe;
}

} // namespace meltTrack
