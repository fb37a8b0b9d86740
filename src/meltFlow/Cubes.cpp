// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Cubes.hpp"

#include "io/Error.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

void checkCubes(const Domain& domain, double width)
{
    const Grid& grid = domain.grid();
    if (grid.cells().size() > Cubes::mostCells)
    {
        fail("the mesh has {} cells, and the limit for flow is {}", grid.cells().size(),
             Cubes::mostCells);
    }
    constexpr const char* need = "flow needs a mesh that is one box of equal cubes";
    for (int axis = 0; axis < 3; ++axis)
    {
        for (int i = 0; i < grid.cells().count(axis); ++i)
        {
            if (std::abs(grid.width(axis, i) / width - 1) > 2e-3)
            {
                fail("{}, but cells are {:g} m high on average, and one is {:g} m wide along {}",
                     need, width, grid.width(axis, i), "xyz"[axis]);
            }
        }
    }
    grid.cells().forEach(
        [&](const Cell& cell)
        {
            if (domain.isRefined() || !domain.has(cell))
            {
                fail("{}, but this one is refined or has gaps", need);
            }
        });
}

} // namespace

Cubes::Cubes(const Domain& domain)
    : cells_(domain.grid().cells()),
      padded_(cells_.widened({ghostLayers, ghostLayers, ghostLayers})),
      strides_{1, padded_.count(0), padded_.count(0) * padded_.count(1)},
      low_(domain.grid().bounds().low),
      width_(domain.grid().bounds().width(vertical) / cells_.count(vertical))
{
    checkCubes(domain, width_);
    for (int side = 0; side < topSide; ++side)
    {
        // A mesh that is one cell thick is a section.
        isMirror_[side] =
            domain.boundary(cells_.face(side).begin, side).kind == Boundary::Kind::symmetry ||
            cells_.count(axisOf(side)) == 1;
    }
    place_ = field(Place::wall);
    CellBlock open = cells_;
    open.end[vertical] = padded_.end[vertical];
    forEach(open, [&](int at) { place_[at] = Place::above; });
    forEach(cells_, [&](int at) { place_[at] = Place::inside; });
}

} // namespace meltTrack
