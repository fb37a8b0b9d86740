// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/SetupCheck.hpp"

#include "io/Error.hpp"
#include "thermal/BeadCut.hpp"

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
    const double height = source.start[vertical];
    if (part.plateLayers() == 0 || height > bounds.high[vertical] + heightTolerance(part))
    {
        return false;
    }
    const Box swept{{-source.radius, -source.radius, 0},
                    {source.travelled(source.duration) + source.radius, source.radius, 1}};
    bool touches = false;
    CellBlock columns = part.grid().cells();
    columns.end[vertical] = 1;
    columns.forEach(
        [&](const Cell& cell)
        {
            Box column = part.grid().box(cell);
            column.low[vertical] = height;
            column.high[vertical] = height + 1;
            touches = touches ||
                      (cutBead(swept, source, column).exists() && part.plateColumn(cell).exists());
        });
    return touches;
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
    if (std::abs(source.start[vertical] - part.plateTop()) > heightTolerance(part))
    {
        fail("sources/{}/path/start puts the plate's top at z = {:g}, which is not a plane of the "
             "mesh; the nearest is z = {:g}",
             source.name, source.start[vertical], part.plateTop());
    }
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
        const double first = source.start[plane.axis] - plane.position;
        const double last = source.position(source.duration)[plane.axis] - plane.position;
        const double clearance = std::min(source.shape->reach(), 1.6) * source.radius;
        if (std::min(first, last) < clearance && std::max(first, last) > -clearance)
        {
            fail("sources/{}/path comes within {:g} m of the symmetry plane {} = {:g}. It must lie "
                 "in that plane, with the first source, or stay clear of it",
                 source.name, clearance, axisNames[plane.axis], plane.position);
        }
    }
}

void checkBead(const Part& part, const Source& source)
{
    const Grid& grid = part.grid();
    const Box outline = beadOutline(source, source.duration);
    const double top = beadTop(source, grid.edges(vertical));
    if (top > grid.bounds().high[vertical])
    {
        fail("sources/{}/bead/height: the bead is taller than the mesh. It reaches z = {:g}, and "
             "the mesh ends at z = {:g}",
             source.name, top, grid.bounds().high[vertical]);
    }
    CellBlock above = grid.cells();
    above.begin[vertical] = part.plateLayers();
    above.forEach(
        [&](const Cell& cell)
        {
            if (!part.domain().has(cell) &&
                part.isPlate({cell[0], cell[1], part.plateLayers() - 1}) &&
                cutBead(outline, source, grid.box(cell)).exists())
            {
                fail(
                    "sources/{}/bead is taller or wider than the mesh, which has no cell at ({:g})",
                    source.name, fmt::join(grid.box(cell).centre(), " "));
            }
        });
}

} // namespace

void checkSetup(const Part& part)
{
    for (const Source& source : part.process().sources)
    {
        checkPath(part, source);
        checkSymmetry(part, source);
        if (source.bead)
        {
            checkBead(part, source);
        }
    }
}

} // namespace meltTrack
