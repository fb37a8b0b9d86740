// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Points.hpp"

#include "io/Error.hpp"

namespace meltTrack
{

NetworkScales::NetworkScales(const ProcessWindow& window)
    : material(window.process().material),
      zeroPotential(material->potentialAt(window.initialTemperature()))
{
    const Setting setting(window, window.middle());
    const Source& source = setting.source();
    if (source.absorbedPower() == 0)
    {
        fail("sources/{} gives no heat, so there is nothing to learn", source.name);
    }
    radius = source.radius;
    potential = potentialOf(source.absorbedPower(), radius) / setting.conductivityRatio();
    diffusivity = material->maxDiffusivity((window.initialTemperature() + material->solidus()) / 2);

    // The beam warms a point until it has passed, or until heat leaves as fast as it comes.
    const double diffusionRate = setting.process().material->maxDiffusivity() / (radius * radius);
    time = 1 / (source.speed / radius + diffusionRate / 8);
}

std::array<double, 2> NetworkScales::levelRange() const
{
    const std::vector<double>& potentials = material->potentialTable().startValue;
    return {(potentials.front() - zeroPotential) / potential,
            (potentials.back() - zeroPotential) / potential};
}

void Points::add(const Setting& setting, const Vec3& point, double time)
{
    const Source& source = setting.source();
    const TrackNumbers<double> track{source.absorbedPower(),
                                     source.radius,
                                     source.speed,
                                     source.bead ? source.bead->width : 0,
                                     source.bead ? source.bead->height : 0,
                                     setting.initialTemperature(),
                                     setting.conductivityRatio()};
    const auto columns =
        track.columns(scales_, source.toTrack(point), time, std::min(time, source.duration));
    values_.insert(values_.end(), columns.begin(), columns.end());
    for (std::size_t i = 0; i < setting.values().size(); ++i)
    {
        values_.push_back(
            static_cast<float>(parameterColumn(window_->parameters()[i], setting.values()[i])));
    }
}

} // namespace meltTrack
