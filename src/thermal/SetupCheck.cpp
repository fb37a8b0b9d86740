// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/SetupCheck.hpp"

#include "io/Error.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr std::string_view axisNames = "xyz";

// Mesh points are rounded when they are written.
double heightTolerance(const Part& part)
{
    return 1e-4 * part.grid().width(vertical, std::max(part.plateLayers() - 1, 0));
}

bool pathTouchesPlate(const Part& part, const Source& source)
{
    const Box bounds = part.grid().bounds();
    const double height = part.process().plateTop;
    if (part.plateLayers() == 0 || height > bounds.high[vertical] + heightTolerance(part))
    {
        return false;
    }
    const double radius = source.radius;
    const auto around = [&](const Vec3& low, const Vec3& high)
    {
        return Box{{low[0] - radius, low[1] - radius, bounds.low[vertical]},
                   {high[0] + radius, high[1] + radius, height}};
    };
    bool touches = false;
    source.forEachStroke(
        0, source.duration,
        [&](const Stroke& stroke)
        {
            const auto shares = sharesOver(around(bounds.low, bounds.high), stroke.from, stroke.to);
            constexpr int samples = 1000;
            for (int i = 0; shares && !touches && i <= samples; ++i)
            {
                const Vec3 beam = between(stroke.from, stroke.to,
                                          std::lerp((*shares)[0], (*shares)[1], 1.0 * i / samples));
                part.grid()
                    .cellsIn(around(beam, beam))
                    .forEach([&](const Cell& cell) { touches = touches || part.isPlate(cell); });
            }
        });
    return touches;
}

// A path in millimetres starts near the origin, and so may well touch the mesh.
void checkUnits(const Part& part, const Scan& scan)
{
    constexpr double largestRatio = 30;
    const auto span = [](const Box& box) { return std::max(box.width(0), box.width(1)); };
    if (span(scan.bounds()) > largestRatio * span(part.grid().bounds()))
    {
        fail("{}: the path spans {:g} m and the mesh {:g} m: is the file in millimetres?",
             scan.whereFarthest(), span(scan.bounds()), span(part.grid().bounds()));
    }
}

void checkPath(const Part& part, const Source& source)
{
    const Box bounds = part.grid().bounds();
    if (part.plateLayers() == 0 || (source.power > 0 && !pathTouchesPlate(part, source)))
    {
        fail("sources/{}/path never touches the mesh: it runs from ({:g}) to ({:g}), and the mesh "
             "spans ({:g}) to ({:g}). Lengths are in metres, and the path lies on the plate's top",
             source.name, fmt::join(source.start, " "),
             fmt::join(source.position(source.duration), " "), fmt::join(bounds.low, " "),
             fmt::join(bounds.high, " "));
    }
}

// Fails unless a flat top lies on a plane of the mesh.
void checkLevel(const Part& part, std::string_view what, double height)
{
    const Grid& grid = part.grid();
    const double nearest = grid.edges(vertical)[grid.nearestPlane(vertical, height)];
    if (std::abs(height - nearest) > heightTolerance(part))
    {
        fail(
            "sources/{}/path puts {} at z = {:g}, which is not a plane of the mesh; the nearest is "
            "z = {:g}",
            part.process().sources.front().name, what, height, nearest);
    }
}

void checkLevels(const Part& part)
{
    const Process& process = part.process();
    checkLevel(part, "the plate's top", process.plateTop);
    for (const Pass& pass : process.powder ? process.passes : std::vector<Pass>{})
    {
        checkLevel(part, "the top of a layer of powder", pass.height);
    }
    CellBlock topLayer = part.grid().cells();
    topLayer.end[vertical] = part.plateLayers();
    topLayer.face(topSide).forEach(
        [&](const Cell& cell)
        {
            if (part.isPlate(cell) &&
                part.domain().meshCell(cell).end[vertical] > part.plateLayers())
            {
                fail("the plate's top at z = {:g} cuts through a coarse cell at ({:g}); it must be "
                     "a plane of the unrefined mesh",
                     part.plateTop(), fmt::join(part.grid().box(cell).centre(), " "));
            }
        });
}

// A beam that overlaps its own mirror image would lose the power that falls beyond the plane.
void checkSymmetry(const Part& part, const Source& source)
{
    const std::vector<Plane> mirrors = part.mirrors();
    for (const Plane& plane : part.domain().symmetryPlanes())
    {
        const bool isMirror = std::ranges::find(mirrors, plane) != mirrors.end();
        if (plane.axis == vertical || source.power == 0 || (isMirror && source.liesIn(plane)))
        {
            continue;
        }
        const double clearance = source.shape->reach() * source.radius;
        if (source.bounds().low[plane.axis] - clearance < plane.position &&
            source.bounds().high[plane.axis] + clearance > plane.position)
        {
            fail("sources/{}/path comes within {:g} m of the symmetry plane {} = {:g}. It must lie "
                 "in that plane, with the first source, or stay clear of it",
                 source.name, clearance, axisNames[plane.axis], plane.position);
        }
    }
}

void checkRoom(const Part& part, const Source& source, const Sweep& sweep)
{
    const Grid& grid = part.grid();
    const Box bounds = sweep.boundsBeyond(-sweep.overhang);
    if (bounds.high[vertical] > grid.bounds().high[vertical] + heightTolerance(part))
    {
        fail("sources/{}/bead/height: the bead is taller than the mesh. It reaches z = {:g}, and "
             "the mesh ends at z = {:g}",
             source.name, bounds.high[vertical], grid.bounds().high[vertical]);
    }
    grid.cellsIn(bounds).forEach(
        [&](const Cell& cell)
        {
            if (cell[vertical] >= part.plateLayers() && !part.domain().has(cell) &&
                part.isPlate({cell[0], cell[1], part.plateLayers() - 1}) &&
                part.process().metalIn(grid.box(cell), source.duration).fill > 1e-3)
            {
                fail(
                    "sources/{}/bead is taller or wider than the mesh, which has no cell at ({:g})",
                    source.name, fmt::join(grid.box(cell).centre(), " "));
            }
        });
}

void checkBead(const Part& part, const Source& source, const Bead& bead)
{
    // Another source may have built what this one stands on.
    const bool isAlone = part.process().sources.size() == 1;
    double highest = part.process().plateTop;
    source.forEachStroke(
        0, source.duration,
        [&](const Stroke& stroke)
        {
            const double step = stroke.from[vertical] - highest;
            if (isAlone && step > bead.skirt())
            {
                fail("sources/{}/path rises by {:g} m to z = {:g}, and its bead is only {:g} m "
                     "high, so that layer would float",
                     source.name, step, stroke.from[vertical], bead.height);
            }
            highest = std::max({highest, stroke.from[vertical], stroke.to[vertical]});
            checkRoom(part, source, Sweep::of(stroke, bead, source.overhang(), stroke.endTime));
        });
}

} // namespace

void checkSetup(const Part& part)
{
    for (const Source& source : part.process().sources)
    {
        if (source.scan)
        {
            checkUnits(part, *source.scan);
        }
        checkPath(part, source);
        checkSymmetry(part, source);
    }
    if (!part.process().sources.empty())
    {
        checkLevels(part);
    }
    for (const Source& source : part.process().sources)
    {
        if (source.bead)
        {
            checkBead(part, source, *source.bead);
        }
    }
}

} // namespace meltTrack
