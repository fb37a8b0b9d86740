// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <span>
#include <string>
#include <vector>

namespace meltTrack
{

// How a beam spreads its power over the surface and in depth. Shapes give integrals, not point
// values, so that the shares of all cells sum to one on any mesh.
class BeamShape
{
public:
    virtual ~BeamShape() = default;

    // Null for an unknown type.
    static const BeamShape* find(const std::string& type);
    static std::vector<std::string> types();

    // No power falls further from the axis than this many radii, along x or y.
    virtual double reach() const = 0;

    // The share in each rectangle between the edges, x running fastest. Edges are in radii from
    // the beam's axis.
    virtual void planeShares(std::span<const double> xEdges, std::span<const double> yEdges,
                             std::span<double> shares) const = 0;

    // The share absorbed within a distance of the surface, counted in units of the source's depth.
    virtual double absorbedWithin(double distance) const = 0;
};

} // namespace meltTrack
