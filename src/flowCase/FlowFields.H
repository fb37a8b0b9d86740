// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"

#include "volFields.H"

namespace meltTrack
{

// The flow solver's state as OpenFOAM's fields.
class FlowFields
{
public:
    // Reads T.
    explicit FlowFields(const Foam::fvMesh& mesh);

    const Foam::volScalarField& temperature() const { return temperature_; }

    // The fields of the current time. It refers to the setup.
    FlowState read(const FlowSetup& setup) const;

    void update(const FlowState& state);

private:
    void readRestart(FlowState& state) const;

    Foam::volScalarField temperature_;
    Foam::volScalarField metal_;
    Foam::volScalarField peak_;
    Foam::volScalarField pressure_;
    Foam::volScalarField gas_;
    Foam::volVectorField velocity_;
    Foam::volVectorField faceVelocity_;
};

} // namespace meltTrack
