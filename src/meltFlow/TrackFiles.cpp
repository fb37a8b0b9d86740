// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Plic.hpp"
#include "meltFlow/TrackShape.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <ranges>

namespace meltTrack
{

namespace
{

// Any shorter, it would lie on the hump at the start.
constexpr double shortestBeadStretch = 0.6;

struct Measure
{
    std::string_view name;
    double Station::* value;
    bool isLength;
    bool isOfBead;
};

constexpr std::array<Measure, 8> measures{{{"width", &Station::width, true, false},
                                           {"depth", &Station::depth, true, false},
                                           {"beadWidth", &Station::beadWidth, true, true},
                                           {"beadHeight", &Station::beadHeight, true, true},
                                           {"keyholeDepth", &Station::keyholeDepth, true, false},
                                           {"absorptivity", &Station::absorptivity, false, false},
                                           {"porosity", &Station::porosity, false, true},
                                           {"continuity", &Station::continuity, false, true}}};

std::string sectionsText(const std::vector<Station>& stations)
{
    std::string text = fmt::format(
        "# Sections of the whole part, from the track's start (m)\n# position\t{}\tsolid\n",
        fmt::join(measures | std::views::transform(&Measure::name), "\t"));
    for (const Station& station : stations)
    {
        text += fmt::format("{:g}", station.position);
        for (const Measure& measure : measures)
        {
            text += fmt::format("\t{:g}", station.*measure.value);
        }
        text += station.isSolid ? "\t1\n" : "\t0\n";
    }
    return text;
}

// The columns' centres along one axis, each with its number. Mirror images come first or last.
std::vector<std::pair<double, int>> columnsAlong(const FlowSetup& setup, int axis)
{
    std::vector<std::pair<double, int>> columns;
    for (int i = 0; i < setup.cubes.cells().count(axis); ++i)
    {
        const double position = setup.cubes.toMetres(axis, i + 0.5);
        columns.emplace_back(position, i);
        for (const Plane& mirror : setup.part->mirrors())
        {
            if (mirror.axis == axis)
            {
                columns.emplace_back(2 * mirror.position - position, i);
            }
        }
    }
    std::ranges::sort(columns);
    return columns;
}

void writeSurface(const Path& path, const FlowSetup& setup, const std::vector<double>& heights)
{
    const auto xs = columnsAlong(setup, 0);
    const auto ys = columnsAlong(setup, 1);
    const auto point = [&](std::size_t i, std::size_t j) -> Vec3
    {
        return {xs[i].first, ys[j].first,
                heights[setup.cubes.cells().index({xs[i].second, ys[j].second, 0})]};
    };
    AtomicFile file(path);
    const auto addTriangle = [&](const Vec3& a, const Vec3& b, const Vec3& c)
    {
        const Vec3 u = plusScaled(b, -1, a);
        const Vec3 v = plusScaled(c, -1, a);
        const Vec3 normal{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                          u[0] * v[1] - u[1] * v[0]};
        file.write(fmt::format("facet normal {:g}\nouter loop\nvertex {:.8g}\nvertex {:.8g}\n"
                               "vertex {:.8g}\nendloop\nendfacet\n",
                               fmt::join(plusScaled({}, 1 / distance({}, normal), normal), " "),
                               fmt::join(a, " "), fmt::join(b, " "), fmt::join(c, " ")));
    };
    file.write("solid simulatedTrack\n");
    for (std::size_t j = 1; j < ys.size(); ++j)
    {
        for (std::size_t i = 1; i < xs.size(); ++i)
        {
            addTriangle(point(i - 1, j - 1), point(i, j - 1), point(i, j));
            addTriangle(point(i - 1, j - 1), point(i, j), point(i - 1, j));
        }
    }
    file.write("endsolid simulatedTrack\n");
    file.commit();
}

} // namespace

std::string writeTrackFiles(const Path& folder, const FlowState& state, const TrackShape& track)
{
    const std::vector<Station> stations = track.stations();
    writeText(folder / "sections.dat", sectionsText(stations));
    writeSurface(folder / "surface.stl", *state.setup, track.heights());

    const auto [from, to] = state.setup->steadyStretch;
    const Stroke stroke = state.setup->process().sources.front().stroke(0);
    const double travelled = distance(stroke.from, stroke.position(state.time)) / track.length();

    // The bead's stretch shrinks until it ends where the last pool begins.
    const auto last = std::ranges::find_if(stations, &Station::isOfLastPool);
    const double tail = last == stations.end() ? to : last->position / track.length();
    const double shrinking = std::clamp(tail / to, shortestBeadStretch, 1.0);

    std::string table =
        fmt::format("# From {:g} to {:g} of the track, and the bead from {:.2g} to "
                    "{:.2g} (m)\n# measure\tmean\tdeviation\tlowest\thighest\tsections\n",
                    from, to, shrinking * from, shrinking * to);
    std::string log;
    for (const Measure& measure : measures)
    {
        std::vector<double> values;
        for (const Station& station : stations)
        {
            const double share = station.position / track.length();
            const double scale = measure.isOfBead ? shrinking : 1;
            if (share >= scale * from && share <= std::min(scale * to, travelled) &&
                (station.isSolid || !measure.isOfBead))
            {
                values.push_back(station.*measure.value);
            }
        }
        if (values.empty())
        {
            log += fmt::format("    {:14}needs a later endTime\n", measure.name);
            continue;
        }
        const auto count = static_cast<double>(values.size());
        const double mean = std::ranges::fold_left(values, 0.0, std::plus()) / count;
        const double deviation = std::sqrt(
            std::ranges::fold_left(values, 0.0, [&](double sum, double value)
                                   { return sum + (value - mean) * (value - mean) / count; }));
        const auto [lowest, highest] = std::ranges::minmax(values);
        table += fmt::format("{}\t{:g}\t{:g}\t{:g}\t{:g}\t{}\n", measure.name, mean, deviation,
                             lowest, highest, count);
        const double scale = measure.isLength ? 1e6 : 100;
        log += fmt::format("    {:14}{:7.1f} +- {:.1f} {}\n", measure.name, scale * mean,
                           scale * deviation, measure.isLength ? "um" : "%");
    }
    table += fmt::format("nearWall\t{:d}\n", isWallTooNear(state));
    if (tail < shortestBeadStretch * to)
    {
        log += "Warning: the pool is so long that the bead is not yet steady; lengthen the track\n";
    }
    writeText(folder / "summary.dat", table);
    return log;
}

} // namespace meltTrack
