// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Domain.hpp"

#include <algorithm>

namespace meltTrack
{

Domain::Domain(Grid grid, std::vector<std::uint8_t> present)
    : grid_(std::move(grid)), present_(std::move(present))
{
    present_.resize(grid_.cells().size(), 1);
}

int Domain::addCondition(const Boundary& condition)
{
    conditions_.push_back(condition);
    return static_cast<int>(conditions_.size()) - 1;
}

void Domain::setBoundary(const Cell& cell, int side, int condition)
{
    conditionOfFace_[faceIndex(cell, side)] = condition;
    const Plane plane{axisOf(side), grid_.box(cell).position(side)};
    if (conditions_[condition].kind == Boundary::Kind::symmetry &&
        std::ranges::find(symmetryPlanes_, plane) == symmetryPlanes_.end())
    {
        symmetryPlanes_.push_back(plane);
    }
}

const Boundary& Domain::boundary(const Cell& cell, int side) const
{
    const auto found = conditionOfFace_.find(faceIndex(cell, side));
    return conditions_[found == conditionOfFace_.end() ? 0 : found->second];
}

} // namespace meltTrack
