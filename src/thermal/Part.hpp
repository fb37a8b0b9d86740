// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Domain.hpp"
#include "thermal/Process.hpp"

#include <boost/container/small_vector.hpp>

#include <functional>

namespace meltTrack
{

// The heat that a cell loses to its surroundings and to patches of fixed temperature.
struct CellLoss
{
    bool any() const { return exposed.area() > 0 || fixedConductance > 0; }

    ExposedFaces exposed;
    double fixedConductance = 0; // m
    double fixedInflow = 0;      // W
};

// The terms of one cell's energy balance. The solver and the network's residual both use them.
struct CellBalance
{
    struct Link
    {
        int side = 0;
        CellBlock other;
        double conductance = 0; // area over distance; times a difference in u it gives watts
        double contact = 0;     // the area that the two cells share, with or without metal
        double ownShare = 0;    // of the distance
        Vec3 centre{};          // of the other's metal
    };

    Metal metal;
    boost::container::small_vector<Link, sideCount> links;
    CellLoss loss;
};

// The metal in a cell of the mesh.
using MetalOf = std::function<Metal(const CellBlock&)>;

// The metal of a process on a mesh: the plate below the paths, and all that was added so far.
// It is cheap to make, and refers to both arguments.
class Part
{
public:
    Part(const Domain& domain, const Process& process);

    // The same part, whose metal above the plate is instead the grid's cells that are at least half
    // full. Hollows in the plate show in the fields, as cells without a temperature.
    Part withFreeSurface(const std::vector<double>& fill) const;

    const Domain& domain() const { return *domain_; }
    const Grid& grid() const { return domain_->grid(); }
    const Process& process() const { return *process_; }
    const Material& material() const { return *process_->material; }

    int plateLayers() const { return plateLayers_; }
    double plateTop() const { return grid().edges(vertical)[plateLayers_]; }
    bool isPlate(const Cell& cell) const
    {
        return cell[vertical] < plateLayers_ && domain_->has(cell);
    }

    Metal metal(const CellBlock& cell, double time) const;
    Metal metal(const Cell& cell, double time) const { return metal(CellBlock::of(cell), time); }
    MetalOf metalAt(double time) const
    {
        return [this, time](const CellBlock& cell) { return metal(cell, time); };
    }

    // For a cell of the mesh, made of a material.
    CellBalance balance(const CellBlock& cell, const Material& material,
                        const MetalOf& metalOf) const;
    CellBalance balance(const Cell& cell, double time) const
    {
        return balance(CellBlock::of(cell), material(), metalAt(time));
    }

    // Points on the surface count as inside. For one straight path.
    bool contains(const Vec3& point, double time) const;

    // The symmetry planes that hold the first source's path, and so cut its pool and beam.
    std::vector<Plane> mirrors() const;

    // How many times the mesh fits into the whole part: 2 for a half model.
    double copies() const;

private:
    void addFace(CellBalance& terms, const CellBlock& cell, const Cell& inner, int side,
                 const Material& material, const MetalOf& metalOf) const;

    const Domain* domain_;
    const Process* process_;
    int plateLayers_;
    std::shared_ptr<const std::vector<bool>> isWet_;
};

} // namespace meltTrack
