// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/FlowSetup.hpp"

#include "io/Entries.hpp"
#include "io/Error.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

constexpr double fewestCellsInRadius = 2;
constexpr int fewestCellsAboveMetal = 3;

void requireAll(const Entries& properties, std::vector<std::string> keys, std::string_view purpose)
{
    const Entries material = properties.section("material");
    std::erase_if(keys, [&](const std::string& key) { return material.has(key); });
    if (!keys.empty())
    {
        properties.reject(
            "material", fmt::format("{}has no {}; add {}. The library has them for AA2024, IN625, "
                                    "SS316L and Ti6Al4V",
                                    material.has("name") ? material.word("name") + " " : "",
                                    purpose, fmt::join(keys, ", ")));
    }
}

std::complex<double> readIndex(const Entries& properties)
{
    requireAll(properties, {"refractiveIndex", "extinctionCoefficient"},
               "optical data for `absorption fresnel`");
    const Entries material = properties.section("material");
    return {material.number("refractiveIndex", Range::positive),
            material.number("extinctionCoefficient", Range::positive)};
}

void checkProcess(const FlowSetup& setup, const Entries& properties)
{
    const Process& process = setup.process();
    for (const char* key : {"feedstock", "interpassTemperature"})
    {
        if (properties.has(key))
        {
            properties.reject(key, "is for meltTrackFoam; flow has one alloy and one layer");
        }
    }
    for (const Source& source : process.sources)
    {
        const Entries entries = properties.section("sources").section(source.name);
        for (const char* key : {"bead", "arc"})
        {
            if (entries.has(key))
            {
                entries.reject(key, "is for meltTrackFoam; flow has no feed and no arc");
            }
        }
        if (process.passes.size() > 1)
        {
            entries.reject("path", "has several layers, and flow has only one");
        }
        if (source.radius < (1 - 1e-6) * fewestCellsInRadius * setup.cubes.width())
        {
            entries.reject("radius",
                           fmt::format("is {:g} m, which cells of {:g} m cannot resolve; make them "
                                       "{:g} m or less",
                                       source.radius, setup.cubes.width(),
                                       source.radius / fewestCellsInRadius));
        }
    }
    if (setup.moves && !process.sources.empty())
    {
        const double needed =
            process.passes.front().height + fewestCellsAboveMetal * setup.cubes.width();
        if (const double top = setup.part->grid().bounds().high[vertical];
            top < needed - setup.cubes.width() / 2)
        {
            fail("the mesh ends at z = {:g} m, which leaves the melt no room to rise; extend it to "
                 "z = {:g} m or higher",
                 top, needed);
        }
    }
}

} // namespace

Liquid Liquid::read(const Entries& entries, const Material& material)
{
    const Liquid liquid{.liquidus = material.liquidus(),
                        .density = material.densityAt(material.liquidus()),
                        .viscosity = entries.number("viscosity", Range::positive),
                        .tension = entries.number("surfaceTension", Range::positive),
                        .tensionSlope = entries.number("surfaceTensionSlope"),
                        .expansion = entries.numberOr("thermalExpansion", 0, Range::notNegative)};

    // Handbooks give these in mPa s, mN/m and mN/(m K).
    for (const auto& [key, value, highest, unit] :
         {std::tuple{"viscosity", liquid.viscosity, 0.5, "Pa s"},
          {"surfaceTension", liquid.tension, 5.0, "N/m"},
          {"surfaceTensionSlope", liquid.tensionSlope, 0.005, "N/(m K)"}})
    {
        if (std::abs(value) > highest)
        {
            entries.reject(key,
                           fmt::format("is {}, beyond any metal's; its unit is {}", value, unit));
        }
    }
    return liquid;
}

FlowSetup::FlowSetup(const Part& part, const Entries& properties)
    : part(&part), cubes(part.domain())
{
    const Entries flow =
        properties.has("flow") ? properties.section("flow") : Entries(Json::object(), "");
    flow.allowOnly(
        {"motion", "absorption", "bounces", "dendriteSpacing", "gravity", "courant", "steady"});
    moves = flow.flagOr("motion", moves);
    mostBounces = flow.integerOr("bounces", mostBounces, 0, 1000);
    dendriteSpacing = flow.numberOr("dendriteSpacing", dendriteSpacing, Range::positive);
    gravity = flow.numberOr("gravity", gravity, Range::notNegative);
    courant = flow.numberOr("courant", courant);
    if (courant < 0.01 || courant > 0.5)
    {
        flow.reject("courant", "must lie between 0.01 and 0.5");
    }
    steadyStretch = flow.has("steady") ? flow.interval("steady") : steadyStretch;
    if (steadyStretch[0] < 0 || steadyStretch[1] > 1)
    {
        flow.reject("steady", "holds shares of the track, between 0 and 1");
    }
    checkProcess(*this, properties);

    if (moves)
    {
        requireAll(properties,
                   {"viscosity", "surfaceTension", "surfaceTensionSlope", "boilingPoint"},
                   "flow properties");
        liquid = Liquid::read(properties.section("material"), material());
    }
    const bool isFresnel = flow.choice("absorption", {"fresnel", "constant"}) == 0;
    for (const Source& source : process().sources)
    {
        optics.emplace_back(source.absorptivity,
                            isFresnel ? std::optional(readIndex(properties)) : std::nullopt);
    }
}

} // namespace meltTrack
