// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/Crown.hpp"

#include "fit/Quantile.hpp"
#include "io/Error.hpp"

#include <Eigen/LU>

#include <map>

namespace meltTrack
{

namespace
{

constexpr std::size_t fewestPoints = 8;

struct Line
{
    Cloud points; // from its top
    double top;   // in the scan
    double bulge; // 1 if towards larger heights, else -1
    double left;  // how far it is in view from its top
    double right;
};

// The longest run of points without a jump. Beyond one, the sensor sees the wall's side or glare.
Cloud unbrokenPart(Cloud points)
{
    std::ranges::sort(points);
    std::vector<double> steps(points.size() - 1);
    for (std::size_t i = 0; i < steps.size(); ++i)
    {
        steps[i] = std::hypot(points[i + 1][bead::across] - points[i][bead::across],
                              points[i + 1][bead::up] - points[i][bead::up]);
    }
    const double jump = 6 * median(steps);
    Cloud longest;
    Cloud run;
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        run.push_back(points[i]);
        if (i == steps.size() || steps[i] > jump)
        {
            longest = run.size() > longest.size() ? run : longest;
            run.clear();
        }
    }
    return longest;
}

// Finds the top by a parabola, and adds the line if that is well within view.
void addLine(std::vector<Line>& lines, Cloud points)
{
    if (points.size() < fewestPoints)
    {
        return;
    }
    const double middle = median(coordinates(points, bead::across));
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Vector3d sums = Eigen::Vector3d::Zero();
    for (const ScanPoint& point : points)
    {
        const double x = point[bead::across] - middle;
        const Eigen::Vector3d powers(1, x, x * x);
        normal += powers * powers.transpose();
        sums += powers * point[bead::up];
    }
    const Eigen::Vector3d parabola = normal.inverse() * sums;
    const double shift = -parabola[1] / (2 * parabola[2]);
    const double top = parabola[0] + parabola[1] * shift / 2;
    for (ScanPoint& point : points)
    {
        point = {point[bead::across] - middle - shift, 0, point[bead::up] - top};
    }
    const double left = -points.front()[bead::across];
    const double right = points.back()[bead::across];
    if (std::min(left, right) > (left + right) / 4)
    {
        lines.push_back({std::move(points), top, parabola[2] < 0 ? 1.0 : -1.0, left, right});
    }
}

double medianOf(const std::vector<Line>& lines, double Line::* member)
{
    std::vector<double> values(lines.size());
    std::ranges::transform(lines, values.begin(), member);
    return median(std::move(values));
}

} // namespace

ScannedBead averageCrown(const Cloud& lines, double trim)
{
    std::map<double, Cloud> byNumber;
    for (const ScanPoint& point : lines)
    {
        byNumber[point[bead::along]].push_back(point);
    }
    const auto count = static_cast<double>(byNumber.size());
    std::vector<Line> usable;
    for (double position = 0.5; const auto& [number, points] : byNumber)
    {
        if (std::abs(position++ / count - 0.5) <= 0.5 - trim)
        {
            addLine(usable, unbrokenPart(points));
        }
    }
    const double bulge = medianOf(usable, &Line::bulge);
    std::erase_if(usable, [&](const Line& line) { return line.bulge != bulge; });
    if (static_cast<double>(usable.size()) < 0.6 * (1 - 2 * trim) * count)
    {
        fail("only {} of its {} lines show a crown", usable.size(), count);
    }
    Cloud all;
    std::vector<double> tops;
    for (const Line& line : usable)
    {
        tops.push_back(line.top);
        for (const ScanPoint& point : line.points)
        {
            all.push_back({point[bead::across], 0, bulge * point[bead::up]});
        }
    }
    Section section = Section::average(
        all, 0, std::min(medianOf(usable, &Line::left), medianOf(usable, &Line::right)));
    const double chord = (section.heights.front() + section.heights.back()) / 2;
    for (double& height : section.heights)
    {
        height -= chord;
    }
    return {section, true, static_cast<double>(usable.size()) / count, all.size(),
            robustDeviation(tops)};
}

} // namespace meltTrack
