// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "functionObjects/MeltFunctionObject.H"

namespace Foam::functionObjects
{

// Records how long the metal takes to cool between two temperatures. The table has the metal that
// finished since the row before, and each write has the fields coolingTime and coolingStart.
//
//     #includeFunc coolingTime
//
// | Key   | Meaning            | Default          |
// | upper | where it starts (K) | 1473.15, 1200 °C |
// | lower | where it ends (K)   | 1073.15, 800 °C  |
class coolingTime : public fvMeshFunctionObject, public meltTrack::SolverReader
{
public:
    TypeName("coolingTime");

    coolingTime(const word& name, const Time& runTime, const dictionary& dict);

    bool execute() override;
    bool write() override;

private:
    void start(const dictionary& dict);
    std::array<std::pair<word, meltTrack::TiledField<double>*>, 2> fields() const;

    meltTrack::Cooling* record_ = nullptr;
    double copies_ = 1;
    std::unique_ptr<meltTrack::TimeTable> table_;
};

} // namespace Foam::functionObjects
