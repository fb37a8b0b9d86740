// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Domain.hpp"
#include "thermal/Process.hpp"

namespace meltTrack
{

// The heat (W) that a cell loses to its surroundings and to patches of fixed temperature.
struct CellLoss
{
    bool any() const { return exposed.any() || fixedConductance > 0; }
    double operator()(const Material& material, double enthalpy, double potential) const
    {
        const double temperature = material.temperature(enthalpy);
        return exposed.loss().withSlope(temperature, material.resistivity(enthalpy)).first +
               fixedConductance * potential - fixedInflow;
    }

    ExposedFaces exposed;
    double fixedConductance = 0; // m
    double fixedInflow = 0;      // W
};

// The terms of one cell's energy balance. The solver and the network's residual both use them.
struct CellBalance
{
    struct Link
    {
        double conductance = 0; // area over distance; times a difference in u it gives watts
        double fill = 0;        // these three describe the neighbour's metal
        double volume = 0;
        Vec3 centre{};
    };

    Metal metal;
    std::array<Link, sideCount> links;
    CellLoss loss;
};

// What a beam from above meets in one column of cells.
struct Column
{
    int firstLayer = 0; // the uppermost stretch of plate
    int endLayer = 0;

    bool exists() const { return endLayer > firstLayer; }
};

// The metal of a process on a mesh: the plate below the path's start, and the bead so far.
// It is cheap to make, and refers to both arguments.
class Part
{
public:
    Part(const Domain& domain, const Process& process);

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

    Metal metal(const Cell& cell, double time) const;
    CellBalance balance(const Cell& cell, double time) const;

    // Points on the surface count as inside.
    bool contains(const Vec3& point, double time) const;

    Column plateColumn(Cell cell) const;

    // The share of a cell's column that lies under the bead.
    double beadCoverage(Cell cell, double time) const;

    // The share of a source's power on a column that one layer absorbs, where the beam meets the
    // bare plate or the top of the bead.
    double layerShare(const Source& source, const Column& column, int layer, bool onBead) const;

    // The watts that sources on straight paths put into a cell.
    double heating(const Cell& cell, double time) const;

    // The symmetry planes that hold the first source's path, and so cut its pool and beam.
    std::vector<Plane> mirrors() const;

    // How many times the mesh fits into the whole part: 2 for a half model.
    double copies() const;

private:
    const Domain* domain_;
    const Process* process_;
    int plateLayers_;
};

} // namespace meltTrack
