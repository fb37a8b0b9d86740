// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/MeshGrid.H"

#include "io/Error.hpp"

#include "symmetryPlanePolyPatch.H"
#include "symmetryPolyPatch.H"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace meltTrack
{

namespace
{

// Of a cell's width: how far its points may lie from its box's corners.
constexpr double tolerance = 1e-3;

constexpr double mostGridCells = 2e8;

[[noreturn]] void refuseMesh(const Box& cell, const char* cause)
{
    fail("the mesh is not supported: the cell at ({:g}) {}. Cells must be boxes along x, y and z "
         "whose faces lie on common planes, as blockMesh makes them with uniform or graded blocks",
         fmt::join(cell.centre(), " "), cause);
}

// The side of the box that a face covers, or -1 if it covers none exactly.
int sideOf(const Foam::face& face, const Foam::pointField& points, const Box& box)
{
    // Bit n stands for the corner whose number n has a bit set for each high coordinate.
    constexpr std::array<unsigned, sideCount> cornersOfSide{0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};
    unsigned corners = 0;
    for (const Foam::label point : face)
    {
        unsigned corner = 0;
        for (unsigned axis = 0; axis < 3; ++axis)
        {
            const double toLow = points[point][axis] - box.low[axis];
            const double toHigh = box.high[axis] - points[point][axis];
            if (std::min(toLow, toHigh) >= tolerance * (toLow + toHigh))
            {
                return -1;
            }
            corner |= toHigh < toLow ? 1U << axis : 0U;
        }
        corners |= 1U << corner;
    }
    const auto* found = std::ranges::find(cornersOfSide, corners);
    return found == cornersOfSide.end() ? -1 : static_cast<int>(found - cornersOfSide.begin());
}

void checkFaces(const Foam::polyMesh& mesh, const std::vector<Box>& boxes)
{
    for (const Foam::labelList* cells : {&mesh.faceOwner(), &mesh.faceNeighbour()})
    {
        for (Foam::label face = 0; face < cells->size(); ++face)
        {
            const Box& box = boxes[(*cells)[face]];
            if (sideOf(mesh.faces()[face], mesh.points(), box) < 0)
            {
                refuseMesh(box, "is skewed, turned, not a hexahedron or beside finer cells");
            }
        }
    }
}

std::vector<double> planesAlong(int axis, const std::vector<Box>& boxes)
{
    std::vector<double> planes;
    const Box* last = nullptr;
    for (const Box& box : boxes)
    {
        const bool repeats = last != nullptr && last->low[axis] == box.low[axis] &&
                             last->high[axis] == box.high[axis];
        last = &box;
        if (repeats)
        {
            continue;
        }
        const double slack = tolerance * box.width(axis);
        for (const double position : {box.low[axis], box.high[axis]})
        {
            const auto next = std::ranges::lower_bound(planes, position - slack);
            if (next == planes.end() || *next > position + slack)
            {
                planes.insert(next, position);
            }
        }
    }
    return planes;
}

} // namespace

std::vector<Box> cellBoxes(const Foam::polyMesh& mesh)
{
    constexpr double far = std::numeric_limits<float>::max();
    std::vector<Box> boxes(mesh.nCells(), Box{{far, far, far}, {-far, -far, -far}});
    const Foam::pointField& points = mesh.points();
    const Foam::faceList& faces = mesh.faces();
    for (const Foam::labelList* cells : {&mesh.faceOwner(), &mesh.faceNeighbour()})
    {
        for (Foam::label face = 0; face < cells->size(); ++face)
        {
            Box box = boxes[(*cells)[face]];
            for (const Foam::label point : faces[face])
            {
                for (unsigned axis = 0; axis < 3; ++axis)
                {
                    box.low[axis] = std::min<double>(box.low[axis], points[point][axis]);
                    box.high[axis] = std::max<double>(box.high[axis], points[point][axis]);
                }
            }
            boxes[(*cells)[face]] = box;
        }
    }
    return boxes;
}

MeshGrid::MeshGrid(const Foam::polyMesh& mesh) : mesh_(&mesh), domain_(locateCells())
{
    const int symmetry = domain_.addCondition({.kind = Boundary::Kind::symmetry});
    const int insulated = domain_.addCondition({});
    for (const Foam::polyPatch& patch : mesh.boundaryMesh())
    {
        const bool isSymmetry = Foam::isA<Foam::symmetryPlanePolyPatch>(patch) != nullptr ||
                                Foam::isA<Foam::symmetryPolyPatch>(patch) != nullptr;
        for (const Foam::label face : patch.range())
        {
            setBoundary(domain_, face, isSymmetry ? symmetry : insulated);
        }
    }
}

Domain MeshGrid::locateCells()
{
    if (Foam::UPstream::parRun())
    {
        fail("decomposed cases are not supported; run without -parallel");
    }
    if (mesh_->nCells() == 0)
    {
        fail("the mesh has no cells");
    }
    const std::vector<Box> boxes = cellBoxes(*mesh_);
    checkFaces(*mesh_, boxes);
    Grid grid({planesAlong(0, boxes), planesAlong(1, boxes), planesAlong(2, boxes)});

    gridIndex_.reserve(boxes.size());
    Cell cell{};
    for (const Box& box : boxes)
    {
        // Cells mostly come in rows, which saves the search.
        const auto fits = [&](const Cell& candidate)
        {
            bool isSame = grid.cells().contains(candidate);
            for (int side = 0; side < sideCount && isSame; ++side)
            {
                isSame = std::abs(grid.box(candidate).position(side) - box.position(side)) <=
                         tolerance * box.width(axisOf(side));
            }
            return isSame;
        };
        if (cell = neighbour(cell, 1); !fits(cell))
        {
            cell = grid.cellAt(box.centre());
            if (!fits(cell))
            {
                refuseMesh(box, "is cut by the plane of another cell's face");
            }
        }
        gridIndex_.push_back(grid.cells().index(cell));
    }
    if (static_cast<double>(grid.cells().size()) > mostGridCells)
    {
        fail("the mesh's planes make {} cells, above the limit of {:g}", grid.cells().size(),
             mostGridCells);
    }
    std::vector<std::uint8_t> present(grid.cells().size());
    for (std::size_t i = 0; i < boxes.size(); ++i)
    {
        if (std::exchange(present[gridIndex_[i]], 1) != 0)
        {
            refuseMesh(boxes[i], "overlaps another");
        }
    }
    return Domain(std::move(grid), std::move(present));
}

void MeshGrid::setBoundary(Domain& domain, Foam::label face, int condition) const
{
    const Cell cell = domain.grid().cells().cell(gridIndex_[mesh_->faceOwner()[face]]);
    const Box box = domain.grid().box(cell);
    const int side = sideOf(mesh_->faces()[face], mesh_->points(), box);
    if (side < 0 || domain.has(neighbour(cell, side)))
    {
        refuseMesh(box, "has a boundary face towards another cell, such as a baffle");
    }
    domain.setBoundary(cell, side, condition);
}

std::vector<double> MeshGrid::inGridOrder(const Foam::scalarField& field) const
{
    std::vector<double> values(domain_.grid().cells().size(), field.front());
    for (Foam::label cell = 0; cell < field.size(); ++cell)
    {
        values[gridIndex_[cell]] = field[cell];
    }
    return values;
}

} // namespace meltTrack
