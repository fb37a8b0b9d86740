// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <complex>
#include <optional>
#include <vector>

namespace meltTrack
{

// The share of unpolarised light that a smooth metal absorbs (Fresnel), by the cosine of the angle
// of incidence.
double fresnelAbsorptivity(std::complex<double> index, double cosine);

// What a surface takes from one beam.
class Optics
{
public:
    // The index of refraction gives the dependence on the angle, and is scaled until a head-on
    // beam meets the absorptivity. Without one, that holds at every angle.
    Optics(double absorptivity, std::optional<std::complex<double>> index);

    double absorptivity(double cosine) const
    {
        const double place = std::min(cosine, 1.0) * intervals;
        const auto below = static_cast<std::size_t>(place);
        return table_[below] + (place - below) * (table_[below + 1] - table_[below]);
    }

private:
    static constexpr int intervals = 512;

    std::vector<double> table_;
};

} // namespace meltTrack
