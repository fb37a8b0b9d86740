// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Material.hpp"

#include "io/Entries.hpp"
#include "thermal/SortedSearch.hpp"

#include <fmt/format.h>

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr int tableIntervals = 2048;
constexpr int integrationSteps = 8192;

// Keeps T(H) invertible for a pure metal.
constexpr double narrowestMeltingRange = 0.01;

// Fine steps that hit every kink and reach well past the outermost, where properties are constant.
std::vector<double> integrationNodes(std::vector<double> kinks)
{
    const auto [coldest, hottest] = std::ranges::minmax(kinks);
    const double margin = std::max(100.0, 0.05 * (hottest - coldest));
    for (int i = 0; i <= integrationSteps; ++i)
    {
        kinks.push_back(std::lerp(coldest - margin, hottest + margin, 1.0 * i / integrationSteps));
    }
    std::ranges::sort(kinks);
    return kinks;
}

} // namespace

Curve readProperty(const Entries& entries, const std::string& key)
{
    Curve curve = entries.curve(key);
    if (std::ranges::any_of(curve, [](const auto& row) { return row[0] < 0 || row[1] <= 0; }))
    {
        entries.reject(key, "must be above zero, at temperatures in kelvin");
    }
    return curve;
}

EvenTable::EvenTable(double firstNode, double spacing, const std::vector<double>& values)
    : origin(firstNode),
      inverseSpacing(1 / spacing),
      lastInterval(static_cast<double>(values.size() - 2)),
      startValue(values.begin(), values.end() - 1)
{
    for (int i = 0; i < std::ssize(startValue); ++i)
    {
        const double slope = (values[i + 1] - values[i]) / spacing;
        lines.push_back({slope, values[i] - slope * (origin + i * spacing)});
    }
}

int EvenTable::intervalOfValue(double y) const
{
    return std::max(countUpTo(startValue, y) - 1, 0);
}

double EvenTable::inverse(double y) const
{
    const Line& line = lines[intervalOfValue(y)];
    return (y - line.intercept) / line.slope;
}

Material::Material(const Entries& entries)
{
    entries.allowOnly({"name", "density", "conductivity", "specificHeat", "solidus", "liquidus",
                       "latentHeat", "boilingPoint", "vaporisationHeat", "molarMass",
                       "absorptivity", "viscosity", "surfaceTension", "surfaceTensionSlope",
                       "thermalExpansion", "refractiveIndex", "extinctionCoefficient"});
    vapour_ = Vapour::read(entries);
    density_ = readProperty(entries, "density");
    const Curve conductivity = readProperty(entries, "conductivity");
    const Curve specificHeat = readProperty(entries, "specificHeat");
    const double latentHeat = entries.number("latentHeat", Range::notNegative);
    // No metal comes near these bounds, and values in g/cm3 or in kJ fall far below them.
    for (const auto& [key, value, lowest, unit] :
         {std::tuple{"density", density_.front()[1], 50, "kg/m3"},
          {"specificHeat", specificHeat.front()[1], 10, "J/(kg K)"},
          {"latentHeat", latentHeat, 1000, "J/kg"}})
    {
        if (value > 0 && value < lowest)
        {
            entries.reject(key, fmt::format("is only {}; its unit is {}", value, unit));
        }
    }
    hasLatentHeat_ = latentHeat > 0;
    solidus_ = entries.number("solidus", Range::positive);
    if (entries.number("liquidus") < solidus_)
    {
        entries.reject("liquidus", "must not lie below the solidus");
    }
    liquidus_ = std::max(entries.number("liquidus"), solidus_ + narrowestMeltingRange);

    kinks_ = {solidus_, liquidus_};
    for (const Curve& curve : {density_, conductivity, specificHeat})
    {
        addKinks(curve);
    }
    const std::vector<double> nodes = integrationNodes(kinks_);
    Curve temperatureOfH{{0, nodes.front()}};
    for (std::size_t i = 1; i < nodes.size(); ++i)
    {
        const double rise = nodes[i] - nodes[i - 1];
        const double middle = nodes[i] - rise / 2;
        const bool melting = middle > solidus_ && middle < liquidus_;
        const double heat =
            interpolate(specificHeat, middle) + (melting ? latentHeat / (liquidus_ - solidus_) : 0);
        temperatureOfH.push_back(
            {temperatureOfH.back()[0] + densityAt(middle) * heat * rise, nodes[i]});
    }
    tabulate(temperatureOfH, [&](double kelvin) { return interpolate(conductivity, kelvin); });
}

Material::Material(const Material& alloy, const Curve& kinked, const OfTemperature& enthalpy,
                   const OfTemperature& conductivity)
    : Material(alloy)
{
    addKinks(kinked);
    Curve temperatureOfH;
    for (const double node : integrationNodes(kinks_))
    {
        temperatureOfH.push_back({enthalpy(node), node});
    }
    tabulate(temperatureOfH, conductivity);
}

void Material::addKinks(const Curve& curve)
{
    for (const auto& row : curve)
    {
        kinks_.push_back(curve.size() > 1 ? row[0] : solidus_);
    }
}

void Material::tabulate(const Curve& temperatureOfH, const OfTemperature& conductivity)
{
    const double lowestH = temperatureOfH.front()[0];
    Curve potentialOfH{{lowestH, 0}};
    double solidusH = 0;
    double liquidusH = 0;
    for (std::size_t i = 1; i < temperatureOfH.size(); ++i)
    {
        const auto [enthalpy, node] = temperatureOfH[i];
        const double rise = node - temperatureOfH[i - 1][1];
        potentialOfH.push_back(
            {enthalpy, potentialOfH.back()[1] + conductivity(node - rise / 2) * rise});
        solidusH = node <= solidus_ ? enthalpy : solidusH;
        liquidusH = node <= liquidus_ ? enthalpy : liquidusH;
    }

    // Solidus and liquidus fall on nodes, so that the table keeps their kinks.
    const double highestH = temperatureOfH.back()[0];
    double spacing = (highestH - lowestH) / tableIntervals;
    if (liquidusH - solidusH > spacing)
    {
        spacing = (liquidusH - solidusH) / std::ceil((liquidusH - solidusH) / spacing);
    }
    const double origin = lowestH + std::fmod(solidusH - lowestH, spacing);
    std::vector<double> temperatures;
    std::vector<double> potentials;
    for (int i = 0; origin + i * spacing <= highestH; ++i)
    {
        temperatures.push_back(interpolate(temperatureOfH, origin + i * spacing));
        potentials.push_back(interpolate(potentialOfH, origin + i * spacing));
    }
    temperature_ = EvenTable(origin, spacing, temperatures);
    potential_ = EvenTable(origin, spacing, potentials);
    resistivity_.clear();
    maxDiffusivity_.clear();
    for (std::size_t i = 0; i < potential_.lines.size(); ++i)
    {
        resistivity_.push_back(temperature_.lines[i].slope / potential_.lines[i].slope);
        maxDiffusivity_.push_back(
            std::max(potential_.lines[i].slope, i > 0 ? maxDiffusivity_.back() : 0));
    }
    maxResistivity_ = std::ranges::max(resistivity_);
}

} // namespace meltTrack
