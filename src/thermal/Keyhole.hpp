// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace meltTrack
{

class Entries;
class Material;

// A source as the metal takes it in.
struct Cavity
{
    double depth;
    double absorptivity;
    double radius;
};

// A cavity that deepens a source and traps its light. The absorptivity is that of a diffuse cone
// or cylinder (Kelly, Applied Optics 5 (1966) 925), as in AdditiveFOAM's model of that name.
struct Keyhole
{
    static Keyhole read(const Entries& entries, double flatAbsorptivity, const Material& material,
                        double ambient);

    double absorptivity(double depthOverRadius) const;

    // Once a flat surface would boil: the depth at which the cavity's wall, at the boiling point,
    // conducts away the rest of the beam.
    Cavity steady(const Cavity& flat, double power, double speed) const;

    bool isTransient() const { return isotherm > 0; }

    bool isCone = true;
    double wallAbsorptivity = 0;

    // K. The transient model takes its depth under the beam for the cavity's; 0 for the steady one.
    double isotherm = 0;

    // The steady model's constants; see docs/physics.md.
    double penetration = 0.85;
    double trapping = 0.3;
    double spread = 0.25;

    // From the surroundings to the boiling point.
    double potentialRise = 0;
    double diffusivity = 0;
};

} // namespace meltTrack
