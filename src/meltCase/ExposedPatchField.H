// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/SurfaceLoss.hpp"

#include "mixedFvPatchFields.H"

namespace Foam
{

// A patch that loses heat by convection and radiation, as `surface` in meltTrackProperties says.
//
//     top { type exposed; h 100; value $internalField; }
//
// h, emissivity and ambient are optional, and override `surface` for this patch. meltTrackFoam
// reads only these entries; in other solvers the patch acts as a mixed condition.
class ExposedPatchField : public mixedFvPatchScalarField
{
public:
    using Internal = DimensionedField<scalar, volMesh>;

    TypeName("exposed");

    ExposedPatchField(const fvPatch& patch, const Internal& field);
    ExposedPatchField(const fvPatch& patch, const Internal& field, const dictionary& dict);
    ExposedPatchField(const ExposedPatchField& other, const fvPatch& patch, const Internal& field,
                      const fvPatchFieldMapper& mapper);
    ExposedPatchField(const ExposedPatchField& other, const Internal& field);
    ExposedPatchField(const ExposedPatchField& other) = default;

    tmp<fvPatchScalarField> clone() const override { return Clone(*this); }
    tmp<fvPatchScalarField> clone(const Internal& field) const override
    {
        return Clone(*this, field);
    }

    const meltTrack::SurfaceEntries& overrides() const { return overrides_; }

    void updateCoeffs() override;
    void write(Ostream& stream) const override;

private:
    meltTrack::SurfaceEntries overrides_;
};

} // namespace Foam
