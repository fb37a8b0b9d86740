// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Material.hpp"

#include "io/Entries.hpp"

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

Curve readProperty(const Entries& entries, const std::string& key)
{
    Curve curve = entries.curve(key);
    if (std::ranges::any_of(curve, [](const auto& row) { return row[0] < 0 || row[1] <= 0; }))
    {
        entries.reject(key, "must be above zero, at temperatures in kelvin");
    }
    return curve;
}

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

EvenTable::EvenTable(double firstNode, double spacing, const std::vector<double>& values)
    : origin(firstNode),
      inverseSpacing(1 / spacing),
      lastInterval(static_cast<double>(values.size() - 2)),
      startValue(values.begin(), values.end() - 1)
{
    for (int i = 0; i < std::ssize(startValue); ++i)
    {
        slope.push_back((values[i + 1] - values[i]) / spacing);
        intercept.push_back(values[i] - slope.back() * (origin + i * spacing));
    }
}

double EvenTable::inverse(double y) const
{
    const auto next = std::upper_bound(startValue.begin() + 1, startValue.end(), y);
    const auto i = next - startValue.begin() - 1;
    return (y - intercept[i]) / slope[i];
}

Material::Material(const Entries& entries)
{
    entries.allowOnly(
        {"name", "density", "conductivity", "specificHeat", "solidus", "liquidus", "latentHeat"});
    const Curve density = readProperty(entries, "density");
    const Curve conductivity = readProperty(entries, "conductivity");
    const Curve specificHeat = readProperty(entries, "specificHeat");
    const double latentHeat = entries.number("latentHeat", Range::notNegative);
    // No metal comes near these bounds, and values in g/cm3 or in kJ fall far below them.
    for (const auto& [key, value, lowest, unit] :
         {std::tuple{"density", density.front()[1], 50, "kg/m3"},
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
    const double liquidus = std::max(entries.number("liquidus"), solidus_ + narrowestMeltingRange);

    std::vector<double> kinks{solidus_, liquidus};
    for (const Curve* curve : {&density, &conductivity, &specificHeat})
    {
        for (const auto& row : *curve)
        {
            kinks.push_back(curve->size() > 1 ? row[0] : solidus_);
        }
    }
    const std::vector<double> nodes = integrationNodes(kinks);

    Curve temperatureOfH{{0, nodes.front()}};
    Curve potentialOfH{{0, 0}};
    double solidusH = 0;
    double liquidusH = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i)
    {
        const double rise = nodes[i] - nodes[i - 1];
        const double middle = nodes[i] - rise / 2;
        const bool melting = middle > solidus_ && middle < liquidus;
        const double heat =
            interpolate(specificHeat, middle) + (melting ? latentHeat / (liquidus - solidus_) : 0);
        const auto [lastH, lastU] = potentialOfH.back();
        const double enthalpy = lastH + interpolate(density, middle) * heat * rise;
        temperatureOfH.push_back({enthalpy, nodes[i]});
        potentialOfH.push_back({enthalpy, lastU + interpolate(conductivity, middle) * rise});
        solidusH = nodes[i] <= solidus_ ? enthalpy : solidusH;
        liquidusH = nodes[i] <= liquidus ? enthalpy : liquidusH;
    }

    // Solidus and liquidus fall on nodes, so that the table keeps their kinks.
    const double highestH = temperatureOfH.back()[0];
    double spacing = highestH / tableIntervals;
    if (liquidusH - solidusH > spacing)
    {
        spacing = (liquidusH - solidusH) / std::ceil((liquidusH - solidusH) / spacing);
    }
    const double origin = std::fmod(solidusH, spacing);
    std::vector<double> temperatures;
    std::vector<double> potentials;
    for (int i = 0; origin + i * spacing <= highestH; ++i)
    {
        temperatures.push_back(interpolate(temperatureOfH, origin + i * spacing));
        potentials.push_back(interpolate(potentialOfH, origin + i * spacing));
    }
    temperature_ = EvenTable(origin, spacing, temperatures);
    potential_ = EvenTable(origin, spacing, potentials);
    for (std::size_t i = 0; i < potential_.slope.size(); ++i)
    {
        resistivity_.push_back(temperature_.slope[i] / potential_.slope[i]);
    }
    maxDiffusivity_ = std::ranges::max(potential_.slope);
}

} // namespace meltTrack
