// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/MeltCase.H"
#include "meltCase/RunRecord.H"

namespace meltTrack
{

// The share of each cell that holds metal.
constexpr const char* metalFieldName = "alpha.metal";

// The conduction solver on an OpenFOAM case. One time step of OpenFOAM, at which function objects
// run and fields may be written, is as many steps of the solver as stability needs.
class TrackRun
{
public:
    // Reads and checks the case, and changes nothing in it.
    TrackRun(Foam::Time& runTime, const Foam::fvMesh& mesh);

    void run();

private:
    void chooseTimeStep();
    void updateFields();
    void report() const;

    Foam::Time* runTime_;
    Process process_;
    Foam::volScalarField temperature_;
    Foam::volScalarField metal_;
    CaseState start_;
    Part part_;
    Conduction solver_;
    RunRecord record_;
    std::vector<Foam::label> beadCells_; // that will hold metal at some time
};

} // namespace meltTrack
