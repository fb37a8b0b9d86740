// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Conduction.hpp"

#include "IOdictionary.H"
#include "fvMesh.H"

namespace meltTrack
{

// What the solver knows of a time besides its fields: the energy totals since time 0, the settings,
// and where the beams are. Function objects find it in the mesh's registry, and restarts and
// postProcess in <time>/uniform/meltTrackRecord.
class RunRecord
{
public:
    // Carries on from the record stored at the current time, if there is one. Fails if the process
    // no longer puts the beams where that record has them.
    RunRecord(const Foam::fvMesh& mesh, const Process& process);

    void update(const EnergyTotals& sinceStart);

    // Nothing unless meltTrackFoam made the current time.
    static std::optional<EnergyTotals> findEnergy(const Foam::fvMesh& mesh);

    // Whether meltTrackFoam made the current time with other settings than these.
    static bool hasOtherSettings(const Foam::fvMesh& mesh, const Process& process);

private:
    const Process* process_;
    EnergyTotals atStart_;
    Foam::IOdictionary dictionary_;
};

} // namespace meltTrack
