// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/solver/Conduction.hpp"

#include "IOdictionary.H"
#include "fvMesh.H"

namespace meltTrack
{

// How function objects start the records that either solver keeps within its steps.
struct Recorders
{
    std::function<const Matter&()> matter;
    std::function<Cooling&(double upper, double lower)> cooling;
    std::function<Solidification&()> solidification;
};

// What the solver knows of a time besides its fields: the energy totals since time 0, the settings,
// and how far the paths have come. Function objects find it in the mesh's registry, and restarts
// and postProcess in <time>/uniform/meltTrackRecord.
class RunRecord : public Foam::IOdictionary
{
public:
    // Carries on from the record stored at the current time, if there is one. Fails if the process
    // no longer puts the beams where that record has them. It refers to the solver.
    RunRecord(const Foam::fvMesh& mesh, Conduction& solver);

    // The same for the flow solver. It refers to the process.
    RunRecord(const Foam::fvMesh& mesh, const Process& process, Recorders recorders);

    // From the conduction solver, or with totals since time 0.
    void update();
    void update(const EnergyTotals& energy, double pathTime);

    // These keep all digits, whatever the case's writePrecision.
    void setExact(const std::string& key, double value);
    void setList(const std::string& key, const std::vector<double>& values);

    // The first fails without the entry, and the second is then empty.
    static double exact(const Foam::fvMesh& mesh, const std::string& key);
    static std::vector<double> list(const Foam::fvMesh& mesh, const std::string& key);

    // Whether meltFlowFoam made the current time.
    static bool hasFreeSurface(const Foam::fvMesh& mesh);

    // Null unless meltTrackFoam is running on the mesh.
    static Conduction* findSolver(const Foam::fvMesh& mesh);

    // Null unless one of our solvers is.
    static const Recorders* findRecorders(const Foam::fvMesh& mesh);

    // Nothing unless one of our solvers made the current time.
    static std::optional<EnergyTotals> findEnergy(const Foam::fvMesh& mesh);

    // See Conduction::pathTime. Without a record it is the current time.
    static double pathTime(const Foam::fvMesh& mesh);

    // Whether the current time was solved with flow, or with other settings than these.
    static bool hasOtherSettings(const Foam::fvMesh& mesh, const Process& process);

    // Whether meltTrackFoam made the case's last time.
    static bool endsTheCase(const Foam::Time& runTime);

private:
    RunRecord(const Foam::fvMesh& mesh, const Process& process, const EnergyTotals& atStart);

    const Process* process_;
    Conduction* solver_ = nullptr;
    Recorders recorders_;
    EnergyTotals atStart_;
};

} // namespace meltTrack
