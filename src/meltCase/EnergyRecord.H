// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Conduction.hpp"

#include "IOdictionary.H"
#include "fvMesh.H"

namespace meltTrack
{

// The solver's energy totals since time 0. Function objects find them in the mesh's registry, and
// restarts and postProcess in <time>/uniform/energyTotals.
class EnergyRecord
{
public:
    // Carries on from the totals stored at the current time, if there are any.
    explicit EnergyRecord(const Foam::fvMesh& mesh);

    void update(const EnergyTotals& sinceStart);

    // Nothing unless meltTrackFoam made the current time.
    static std::optional<EnergyTotals> find(const Foam::fvMesh& mesh);

private:
    EnergyTotals atStart_;
    Foam::IOdictionary dictionary_;
};

} // namespace meltTrack
