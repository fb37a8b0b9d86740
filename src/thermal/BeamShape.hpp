// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Geometry.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace meltTrack
{

class Entries;

// How a beam spreads its power over the surface and in depth. Shapes give integrals, not point
// values, so that the shares of all cells sum to one on any mesh.
class BeamShape
{
public:
    virtual ~BeamShape() = default;

    // Makes the shape that a source's `type` names. The source may have the shape's own keys and
    // `otherKeys`, and no others.
    static std::shared_ptr<const BeamShape> read(const Entries& source,
                                                 std::vector<std::string_view> otherKeys);

    // The shape for another direction of travel than +x, or null if it is round.
    virtual std::shared_ptr<const BeamShape> turnedTo(const Vec3& /*heading*/) const
    {
        return nullptr;
    }

    // No power falls further from the axis than this many radii, along x or y.
    virtual double reach() const = 0;

    // The share in each rectangle between the edges, x running fastest. Edges are in radii from
    // the beam's axis.
    virtual void planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                             std::span<double> shares) const = 0;

    // The share absorbed within a distance of the surface, counted in units of the source's depth.
    // Unless a shape says otherwise, the beam is attenuated.
    virtual double absorbedWithin(double distance) const;
};

} // namespace meltTrack
