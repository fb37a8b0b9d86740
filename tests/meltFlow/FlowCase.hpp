// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "meltFlow/Flow.hpp"
#include "meltFlow/Plic.hpp"
#include "support/Track.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

constexpr double cellWidth = 10e-6;

// Cubes of 10 um from the origin, which lies on the top of `depth` of the layers.
inline Domain cubeDomain(const Cell& counts, int depth = 0, const std::vector<int>& mirrors = {})
{
    Domain domain(Grid({planes(0, counts[0] * cellWidth, counts[0]),
                        planes(0, counts[1] * cellWidth, counts[1]),
                        planes(-depth * cellWidth, (counts[2] - depth) * cellWidth, counts[2])}));
    for (const int side : mirrors)
    {
        setSide(domain, side, {.kind = Boundary::Kind::symmetry});
    }
    return domain;
}

// A made-up alloy much like steel, without sources, losses or gravity.
inline Json fluidProperties()
{
    return Json::parse(R"({
        "material": {"density": 8000, "conductivity": 30, "specificHeat": 700, "latentHeat": 270e3,
                     "solidus": 1650, "liquidus": 1700, "boilingPoint": 3100,
                     "vaporisationHeat": 6.5e6, "molarMass": 0.056, "viscosity": 6e-3,
                     "surfaceTension": 1.8, "surfaceTensionSlope": 0, "refractiveIndex": 3,
                     "extinctionCoefficient": 4},
        "sources": {}, "flow": {"gravity": 0}})");
}

// The flow solver's setup and state, which starts without metal.
struct FlowCase
{
    FlowCase(const Json& json, Domain mesh)
        : properties(json, "properties"),
          process(Process::read(properties)),
          domain(std::move(mesh)),
          part(domain, process),
          setup(part, properties),
          state(setup)
    {
    }

    // Metal where a function of the place is negative, which must be about a distance.
    void shape(const std::function<double(const Vec3&)>& outside, double temperature)
    {
        constexpr int cuts = 12;
        domain.grid().cells().forEach(
            [&](const Cell& cell)
            {
                const Box box = domain.grid().box(cell);
                const bool isCut = std::abs(outside(box.centre())) < cellWidth;
                const int count = isCut ? cuts : 1;
                double inside = 0;
                CellBlock{{}, {count, count, count}}.forEach(
                    [&](const Cell& piece)
                    {
                        const Vec3 place =
                            plusScaled(box.low, cellWidth / count,
                                       {piece[0] + 0.5, piece[1] + 0.5, piece[2] + 0.5});
                        inside += std::clamp(0.5 - outside(place) * count / cellWidth, 0.0, 1.0);
                    });
                state.fill[setup.cubes.index(cell)] = inside / (count * count * count);
                state.enthalpy[setup.cubes.index(cell)] = part.material().enthalpyAt(temperature);
            });
    }

    void fillPlate(double temperature)
    {
        shape([](const Vec3& place) { return place[vertical] < 0 ? -1 : 1; }, temperature);
    }

    Entries properties;
    Process process;
    Domain domain;
    Part part;
    FlowSetup setup;
    FlowState state;
};

} // namespace meltTrack
