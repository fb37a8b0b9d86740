// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace meltTrack
{

// A Gaussian source that moves steadily over a half space.
struct MovingGaussian
{
    double power; // absorbed
    double speed;
    double radius;
    double depth; // at 1/e2; 0 is a surface flux
    double diffusivity;
};

// How wide a strip of the surface rises by this much in u (W/m), by Eagar and Tsai's solution.
double heatedWidth(const MovingGaussian& source, double rise);

// The width of a liquid section that stands at a contact angle (radians) on a cold plate.
double restingWidth(double area, double contactAngle);

} // namespace meltTrack
