// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/CellSampler.hpp"

#include "thermal/BeadCut.hpp"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include <cmath>

namespace meltTrack
{

double CellSampler::uniform()
{
    return boost::random::uniform_01<double>()(engine_);
}

double CellSampler::normal()
{
    return boost::random::normal_distribution<double>()(engine_);
}

Cell CellSampler::propose(const Part& part, double time, double kind)
{
    constexpr double nearShare = 0.3;
    constexpr double wakeShare = 0.5;
    if (kind >= nearShare + wakeShare)
    {
        const CellBlock& cells = part.grid().cells();
        return cells.cell(static_cast<std::size_t>(uniform() * static_cast<double>(cells.size())));
    }
    const Source& source = part.process().sources.front();
    double along = source.travelled(time) + source.radius * normal();
    double spread = 0.85 * source.radius;
    if (kind >= nearShare)
    {
        // Where the beam was at an earlier time, as wide as heat has spread since.
        const double age = uniform() * time;
        const double diffusionLength = std::sqrt(part.material().maxDiffusivity() * age / 8);
        spread = std::hypot(source.radius, diffusionLength);
        along = source.travelled(time - age) + spread * normal();
    }
    const double across = spread * normal();
    const double height =
        beadOutline(source, time).high[vertical] - 0.9 * spread * std::abs(normal());

    // Folding keeps a half model's density the same as a whole one's.
    const Cell cell = part.grid().cellAt(source.fromTrack({along, across, height}));
    return part.domain().has(cell) ? cell
                                   : part.grid().cellAt(source.fromTrack({along, -across, height}));
}

Cell CellSampler::draw(const Part& part, double time)
{
    while (true)
    {
        const Cell cell = propose(part, time, uniform());
        if (part.isPlate(cell) || part.metal(cell, time).exists())
        {
            return cell;
        }
    }
}

} // namespace meltTrack
