// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/SimulatedScan.hpp"

#include <fmt/ranges.h>

namespace meltTrack
{

namespace
{

void turn(double& a, double& b, double angle)
{
    std::tie(a, b) = std::pair(a * std::cos(angle) - b * std::sin(angle),
                               a * std::sin(angle) + b * std::cos(angle));
}

std::array<float, 3> narrowed(const ScanPoint& point)
{
    return {static_cast<float>(point[0]), static_cast<float>(point[1]),
            static_cast<float>(point[2])};
}

} // namespace

double SimulatedScan::heightAt(double across, double along) const
{
    const double y = across - wander * std::sin(along / 7);
    const double plate = warp * (std::pow(2 * along / plateLength, 2));
    const double fromStart = along / length + 0.5;
    if (std::abs(y) >= width / 2 || fromStart < 0 || fromStart > 1)
    {
        return plate;
    }
    const double radius = height / 2 + width * width / (8 * height);
    const double section = shape == "parabola" ? height * (1 - 4 * y * y / (width * width))
                           : shape == "cosine" ? height * std::cos(std::numbers::pi * y / width)
                           : shape == "arc" ? std::sqrt(radius * radius - y * y) - radius + height
                                            : height;
    return plate + section * (fromStart < 0.12 ? 1.3 : std::min(1.0, (1 - fromStart) / 0.25));
}

Cloud SimulatedScan::points() const
{
    Random random(seed);
    Cloud cloud;
    for (int row = 0; row <= rows; ++row)
    {
        for (int column = 0; column <= columns; ++column)
        {
            const double across = plateWidth * (static_cast<double>(column) / columns - 0.48);
            const double along = plateLength * (static_cast<double>(row) / rows - 0.5);
            ScanPoint point{across, along, heightAt(across, along)};
            point[2] += random.uniform() < strayShare ? 3 * height * random.normal() : 0;
            turn(point[0], point[1], turns[0]);
            turn(point[1], point[2], turns[1]);
            turn(point[0], point[1], turns[2]);
            for (double& coordinate : point)
            {
                coordinate += 10 * width + noise * height * random.normal();
            }
            cloud.push_back(point);
        }
    }
    return cloud;
}

std::vector<Triangle> SimulatedScan::triangles() const
{
    const Cloud cloud = points();
    const auto at = [&](int row, int column)
    { return narrowed(cloud[row * (columns + 1) + column]); };
    std::vector<Triangle> found;
    for (int row = 0; row < rows; ++row)
    {
        for (int column = 0; column < columns; ++column)
        {
            found.push_back({at(row, column), at(row, column + 1), at(row + 1, column)});
            found.push_back({at(row, column + 1), at(row + 1, column + 1), at(row + 1, column)});
        }
    }
    return found;
}

std::string binaryStl(const std::vector<Triangle>& triangles, std::string header)
{
    const auto count = static_cast<std::uint32_t>(triangles.size());
    header.resize(80, ' ');
    header.append(reinterpret_cast<const char*>(&count), sizeof count);
    for (const Triangle& triangle : triangles)
    {
        header.append(12, '\0');
        header.append(reinterpret_cast<const char*>(triangle.data()), sizeof triangle);
        header.append(2, '\0');
    }
    return header;
}

std::string asciiStl(const std::vector<Triangle>& triangles)
{
    std::string text = "solid a simulated bead\n";
    for (const auto& [a, b, c] : triangles)
    {
        text += fmt::format(" facet normal 0 0 0\n  outer loop\n   vertex {}\n   vertex {}\n"
                            "   vertex {}\n  endloop\n endfacet\n",
                            fmt::join(a, " "), fmt::join(b, " "), fmt::join(c, " "));
    }
    return text + "endsolid a simulated bead\n";
}

} // namespace meltTrack
