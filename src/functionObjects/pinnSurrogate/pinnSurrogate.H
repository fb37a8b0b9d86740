// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "functionObjects/pinnSurrogate/SurrogateField.H"

#include "fvMeshFunctionObject.H"

namespace Foam::functionObjects
{

// Evaluates the trained network as the field Tpinn, and Tpinn - T as TpinnError, in any solver or
// under postProcess.
//
//     #includeFunc pinnSurrogate
//
// | Key        | Meaning                             | Default                         |
// | model      | the model's file, from the case     | constant/pinn/model.json         |
// | parameters | values by name: { power 1700; ... } | those of meltTrackProperties    |
class pinnSurrogate : public fvMeshFunctionObject
{
public:
    TypeName("pinnSurrogate");

    pinnSurrogate(const word& name, const Time& runTime, const dictionary& dict);

    bool read(const dictionary& dict) final;
    bool execute() override;
    bool write() override;

private:
    std::unique_ptr<meltTrack::SurrogateField> field_;
};

} // namespace Foam::functionObjects
