// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Domain.hpp"

#include "polyMesh.H"

namespace meltTrack
{

// The smallest box round each cell, for any mesh.
std::vector<Box> cellBoxes(const Foam::polyMesh& mesh);

// A mesh of axis-aligned boxes that share their planes, as a grid. Any other mesh is refused.
class MeshGrid
{
public:
    explicit MeshGrid(const Foam::polyMesh& mesh);

    // With the mesh's symmetry patches; all other faces are insulated.
    const Domain& domain() const { return domain_; }

    std::size_t gridIndex(Foam::label cell) const { return gridIndex_[cell]; }

    // Sets a condition of `domain` on a boundary face of the mesh.
    void setBoundary(Domain& domain, Foam::label face, int condition) const;

    // Where the grid has cells that the mesh lacks, they repeat the first value.
    std::vector<double> inGridOrder(const Foam::scalarField& field) const;

private:
    Domain locateCells();

    const Foam::polyMesh* mesh_;
    std::vector<std::size_t> gridIndex_;
    Domain domain_;
};

} // namespace meltTrack
