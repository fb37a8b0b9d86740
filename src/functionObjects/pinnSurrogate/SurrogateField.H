// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/MeltCase.H"
#include "pinnFoam/Model.hpp"

namespace meltTrack
{

// Where pinnTrain stores a case's model.
Path modelFile(const Foam::Time& runTime);

// The network at one setting, as fields on any mesh of the model's part.
class SurrogateField
{
public:
    // `values` are those of the model's parameters. Fails outside their ranges.
    SurrogateField(const Foam::fvMesh& mesh, Model model, std::span<const double> values);

    // At the mesh's current time. The error is updated where there is a field T.
    void update();
    void write() const;

private:
    const Foam::fvMesh* mesh_;
    Model model_;
    Setting setting_;
    std::vector<Box> boxes_;
    Foam::volScalarField temperature_;
    Foam::volScalarField error_;
    Foam::tmp<Foam::volScalarField> metal_;
    bool hasError_ = false;
};

} // namespace meltTrack
