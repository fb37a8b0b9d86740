// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/Optics.hpp"

#include <cmath>

namespace meltTrack
{

double fresnelAbsorptivity(std::complex<double> index, double cosine)
{
    const std::complex<double> permittivity = index * index;
    const std::complex<double> inside = std::sqrt(permittivity - (1 - cosine * cosine));
    const auto reflected = [&](std::complex<double> outside)
    { return std::norm(outside - inside) / std::norm(outside + inside); };
    return 1 - (reflected(cosine) + reflected(permittivity * cosine)) / 2;
}

Optics::Optics(double absorptivity, std::optional<std::complex<double>> index)
    : table_(intervals + 2, absorptivity)
{
    if (!index || absorptivity == 0)
    {
        return;
    }

    // Head-on, an index of size s absorbs 4 s c / (s^2 + 2 s c + 1), where c is its phase's cosine.
    const std::complex<double> phase = *index / std::abs(*index);
    const double half = phase.real() * (2 / absorptivity - 1);
    if (half < 1)
    {
        return; // no metal is that black, so it is rough, and the angle matters little
    }
    const double size = half + std::sqrt(half * half - 1);
    for (int i = 0; i < std::ssize(table_); ++i)
    {
        table_[i] = fresnelAbsorptivity(size * phase, std::clamp(1.0 * i / intervals, 1e-6, 1.0));
    }
}

} // namespace meltTrack
