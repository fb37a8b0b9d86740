// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "functionObjects/MeltFunctionObject.H"

namespace Foam::functionObjects
{

// Measures the melt pool of the first source, with sub-cell accuracy.
//
//     #includeFunc meltPool
//     #includeFunc meltPool(Tpinn)
//
// | Key      | Meaning                                          | Default     |
// | field    | the temperature field                            | T           |
// | isotherm | the pool's edge (K)                              | the solidus |
//
// Without constant/meltTrackProperties it needs `isotherm`, and measures the hottest pool along x
// and down from the top of the mesh.
class meltPool : public fvMeshFunctionObject
{
public:
    TypeName("meltPool");

    meltPool(const word& name, const Time& runTime, const dictionary& dict);

    bool read(const dictionary& dict) final;
    bool execute() override { return true; }
    bool write() override;

private:
    word fieldName_;
    double isotherm_ = 0;
    meltTrack::Process process_;
    meltTrack::TimeTable table_;
};

} // namespace Foam::functionObjects
