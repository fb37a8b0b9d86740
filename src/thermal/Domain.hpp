// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Grid.hpp"
#include "thermal/SurfaceLoss.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <vector>

namespace meltTrack
{

struct Boundary
{
    enum class Kind
    {
        insulated,
        symmetry,
        fixedTemperature,
        exposed
    };

    Kind kind = Kind::insulated;
    double temperature = 0;
    SurfaceEntries surface{};
};

// The cells of a grid that the mesh holds, and the conditions on its boundary.
class Domain
{
public:
    // `present` has a flag for each cell of the grid; empty means all. Faces start insulated.
    explicit Domain(Grid grid, std::vector<std::uint8_t> present = {});

    const Grid& grid() const { return grid_; }
    bool has(const Cell& cell) const
    {
        return grid_.cells().contains(cell) && present_[grid_.cells().index(cell)] != 0;
    }

    // Returns the number by which setBoundary knows the condition.
    int addCondition(const Boundary& condition);
    void setBoundary(const Cell& cell, int side, int condition);
    const Boundary& boundary(const Cell& cell, int side) const;

    const std::vector<Plane>& symmetryPlanes() const { return symmetryPlanes_; }

    // Calls visit(cell, side) for each face between the mesh and the outside.
    template <class Visit>
    void forEachBoundaryFace(const Visit& visit) const
    {
        grid_.cells().forEach(
            [&](const Cell& cell)
            {
                for (int side = 0; side < sideCount && has(cell); ++side)
                {
                    if (!has(neighbour(cell, side)))
                    {
                        visit(cell, side);
                    }
                }
            });
    }

private:
    std::size_t faceIndex(const Cell& cell, int side) const
    {
        return grid_.cells().index(cell) * sideCount + side;
    }

    Grid grid_;
    std::vector<std::uint8_t> present_;
    std::vector<Boundary> conditions_{Boundary{}};
    boost::unordered_flat_map<std::size_t, int> conditionOfFace_;
    std::vector<Plane> symmetryPlanes_;
};

} // namespace meltTrack
