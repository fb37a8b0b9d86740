// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltCase/MeltCase.H"
#include "meltCase/RunRecord.H"

namespace meltTrack
{

// The share of each cell that holds metal.
constexpr const char* metalFieldName = "alpha.metal";

// The highest temperature that each cell has had.
constexpr const char* peakFieldName = "Tpeak";

// Marks a function object that asks the running solver, and so needs no OpenFOAM field kept up to
// date. While all are of this kind, the fields are filled only to be written.
struct SolverReader
{
};

// The conduction solver on an OpenFOAM case. One time step of OpenFOAM, at which function objects
// run and fields may be written, is as many steps of the solver as stability needs.
class TrackRun
{
public:
    // Reads and checks the case, and changes nothing in it.
    TrackRun(Foam::Time& runTime, const Foam::fvMesh& mesh);

    void run();

private:
    bool hasFieldReaders() const;
    void updateFields();
    void write();
    void report() const;

    Foam::Time* runTime_;
    Foam::volScalarField temperature_;
    Foam::volScalarField metal_;
    Domain domain_;
    Part part_;
    const TiledMesh* tiled_;
    Conduction solver_;
    RunRecord record_;
    long deliveredRound_ = -1;
};

} // namespace meltTrack
