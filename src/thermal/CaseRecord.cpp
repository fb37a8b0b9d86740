// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/CaseRecord.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace meltTrack
{

namespace
{

std::string describe(const Boundary& boundary, int side)
{
    constexpr std::array kinds{"insulated", "symmetry", "fixed", "exposed"};
    std::string text = fmt::format("area {}{} {}", signOf(side) < 0 ? '-' : '+',
                                   "xyz"[axisOf(side)], kinds[static_cast<int>(boundary.kind)]);
    if (boundary.kind == Boundary::Kind::fixedTemperature)
    {
        text += fmt::format(" at {:g}", boundary.temperature);
    }
    boundary.surface.forEachGiven([&](const char* key, double value)
                                  { text += fmt::format(" {} {:g}", key, value); });
    return text;
}

bool agree(const Json& a, const Json& b)
{
    if (!a.is_number() || !b.is_number())
    {
        return a == b;
    }
    // Meshes and fields may have been written with six digits.
    const double x = a;
    const double y = b;
    return std::abs(x - y) <= 2e-5 * std::max(std::abs(x), std::abs(y)) + 1e-12;
}

std::string show(const Json& value)
{
    if (value.is_number())
    {
        return fmt::format("{:g}", value.get<double>());
    }
    if (value.is_array() && !value.empty() && value.front().is_array())
    {
        return fmt::format("a table of {} rows from {}", value.size(), value.front().dump());
    }
    return value.is_null() ? "absent" : fmt::format("{:.80}", value.dump());
}

std::optional<std::string> compare(const Json& stored, const Json& current, const std::string& path,
                                   const std::vector<std::string>& ignored)
{
    if (std::ranges::find(ignored, path) != ignored.end())
    {
        return std::nullopt;
    }
    if (stored.is_object() && current.is_object())
    {
        Json both = current;
        both.update(stored);
        for (const auto& item : both.items())
        {
            const std::string& key = item.key();
            if (auto difference =
                    compare(stored.value(key, Json()), current.value(key, Json()),
                            path.empty() ? key : fmt::format("{}/{}", path, key), ignored))
            {
                return difference;
            }
        }
        return std::nullopt;
    }
    const bool areLists = stored.is_array() && current.is_array();
    if (areLists ? std::ranges::equal(stored, current, agree) : agree(stored, current))
    {
        return std::nullopt;
    }
    return fmt::format("{} is {} instead of {}", path, show(current), show(stored));
}

} // namespace

Json recordBounds(const Box& bounds)
{
    return {{"lowCorner", bounds.low}, {"highCorner", bounds.high}};
}

Json recordCase(const Json& properties, const Domain& domain, std::span<const double> temperature)
{
    std::map<std::pair<const Boundary*, int>, double> areas;
    domain.forEachBoundaryFace(
        [&](const Cell& cell, int side)
        {
            areas[{&domain.boundary(cell, side), side}] +=
                domain.grid().box(cell).faceArea(axisOf(side));
        });
    std::map<std::string, double> boundaries;
    for (const auto& [face, area] : areas)
    {
        boundaries[describe(*face.first, face.second)] += area;
    }
    const auto [coldest, hottest] = std::ranges::minmax(temperature);
    return {{"properties", properties},
            {"bounds", recordBounds(domain.grid().bounds())},
            {"boundaries", boundaries},
            {"initialTemperature", {{"lowest", coldest}, {"highest", hottest}}}};
}

std::optional<std::string> firstDifference(const Json& stored, const Json& current,
                                           const std::vector<std::string>& varied)
{
    std::vector<std::string> ignored = varied;
    ignored.insert(ignored.end(),
                   {"material/name", "material/boilingPoint", "material/molarMass",
                    "material/vaporisationHeat", "material/absorptivity", "skipping"});

    // These are the flow solver's.
    ignored.insert(ignored.end(), {"flow", "material/viscosity", "material/surfaceTension",
                                   "material/surfaceTensionSlope", "material/thermalExpansion",
                                   "material/refractiveIndex", "material/extinctionCoefficient"});
    for (const auto& section : current.items())
    {
        const std::string path = section.key() == "properties" ? "" : section.key();
        if (auto difference =
                compare(stored.value(section.key(), Json()), section.value(), path, ignored))
        {
            return difference;
        }
    }
    return std::nullopt;
}

} // namespace meltTrack
