// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Units.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"

#include <boost/algorithm/string.hpp>

#include <array>

namespace meltTrack
{

namespace
{

struct Unit
{
    Quantity kind;
    std::string_view name;
    double scale;
    double offset = 0;
};

constexpr std::array<Unit, 17> units{{{Quantity::length, "m", 1},
                                      {Quantity::length, "mm", 1e-3},
                                      {Quantity::length, "um", 1e-6},
                                      {Quantity::length, "µm", 1e-6},
                                      {Quantity::speed, "m/s", 1},
                                      {Quantity::speed, "mm/s", 1e-3},
                                      {Quantity::speed, "m/min", 1 / 60.0},
                                      {Quantity::speed, "cm/min", 1e-2 / 60},
                                      {Quantity::speed, "mm/min", 1e-3 / 60},
                                      {Quantity::power, "W", 1},
                                      {Quantity::power, "kW", 1e3},
                                      {Quantity::temperature, "K", 1},
                                      {Quantity::temperature, "C", 1, 273.15},
                                      {Quantity::temperature, "°C", 1, 273.15},
                                      {Quantity::massFlow, "kg/s", 1},
                                      {Quantity::massFlow, "g/min", 1e-3 / 60},
                                      {Quantity::massFlow, "kg/h", 1 / 3600.0}}};

} // namespace

double parseQuantity(std::string_view text, Quantity kind)
{
    const std::size_t end = text.find_last_of("0123456789") + 1;
    const std::string_view digits = text.substr(0, end);
    const std::string name = boost::trim_copy(std::string(text.substr(end)));
    const std::optional<double> value = parseNumber(digits);
    if (value && looksGrouped(digits) && digits.find(',') != std::string_view::npos)
    {
        fail("the comma may be decimal or group thousands; write a decimal point, or no mark");
    }
    std::string known;
    for (const Unit& unit : units)
    {
        if (unit.kind == kind && value && boost::iequals(unit.name, name))
        {
            return *value * unit.scale + unit.offset;
        }
        known += unit.kind == kind
                     ? fmt::format("{} {}", known.empty() ? ", in SI units or followed by" : ",",
                                   unit.name)
                     : "";
    }
    if (!value || !name.empty())
    {
        fail("must be a number{}", known);
    }
    return *value;
}

} // namespace meltTrack
