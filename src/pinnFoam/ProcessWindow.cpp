// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/ProcessWindow.hpp"

#include "fit/Designs.hpp"
#include "io/Error.hpp"
#include "pinnFoam/Setting.hpp"
#include "thermal/CaseRecord.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <ranges>
#include <set>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostParameters = 6;

// Lets through the ends of a range as a table rounds them.
constexpr double rangeTolerance = 1e-6;

Parameter readParameter(const std::string& name, const Entries& entries, const Json& properties)
{
    entries.allowOnly({"entry", "range"});
    const std::string entry = entries.word("entry");
    const std::set<std::string> known = numberEntries(properties);
    if (!known.contains(entry))
    {
        entries.reject("entry", fmt::format("{} cannot be a parameter; these lone numbers can: {}",
                                            entry, fmt::join(known, ", ")));
    }
    const std::array range = entries.interval("range");
    if (entry == preheatEntry && range[0] < lowestKelvin)
    {
        entries.reject("range", "must be in kelvin");
    }
    if (entry == "material/latentHeat" && range[0] == 0)
    {
        entries.reject("range", "must start above zero, as small values are taken for kJ/kg");
    }
    for (const double end : std::span(range).first(entry == preheatEntry ? 0 : 2))
    {
        Json changed = properties;
        changed[pointerTo(entry)] = end;
        try
        {
            Process::read(Entries(changed, "at one end"));
        }
        catch (const Error& fault)
        {
            entries.reject("range", fmt::format("is not allowed {}", fault.what()));
        }
    }
    return {name, entry, range[0], range[1]};
}

bool changesBead(const Parameter& parameter, Json properties)
{
    const auto sizesAt = [&](double value)
    {
        properties[pointerTo(parameter.entry)] = value;
        const Bead bead = Process::read({properties, ""}).sources.front().bead.value_or(Bead{});
        return std::pair{bead.width, bead.height};
    };
    return parameter.entry != preheatEntry && sizesAt(parameter.low) != sizesAt(parameter.high);
}

void checkLearnable(const Process& process, bool hasArc)
{
    const Source& source = process.sources.front();
    for (const auto& [isPresent, feature] :
         {std::pair{process.powder != nullptr, "powder"},
          {process.feedstock != process.material, "a feedstock of its own"},
          {process.evaporates, "evaporation"},
          {hasArc || (source.bead && source.bead->isWire), "an arc or a wire"},
          {source.keyhole.has_value(), "a keyhole"}})
    {
        if (isPresent)
        {
            fail("the network cannot learn a case with {}", feature);
        }
    }
}

} // namespace

ProcessWindow::ProcessWindow(Entries caseRecord, const Entries& sections, double endTime)
    : caseRecord_(std::move(caseRecord)),
      process_(Process::read(caseRecord_.section("properties"))),
      endTime_(endTime),
      initialTemperature_(caseRecord_.section("initialTemperature").number("lowest"))
{
    if (process_.sources.size() != 1)
    {
        fail("the network needs exactly one source, and the case has {}", process_.sources.size());
    }
    if (process_.sources.front().scan)
    {
        fail("the network needs a straight path, with start, direction and duration, and without "
             "layers or an offset");
    }
    checkLearnable(process_,
                   caseRecord_.json()["properties"].contains(pointerTo(sourceEntry("arc"))));
    if (caseRecord_.section("initialTemperature").number("highest") != initialTemperature_)
    {
        fail("the network needs a uniform initial temperature, and that of 0/T varies");
    }
    for (const std::string key : {"parameters", "unknowns"})
    {
        for (const std::string& name :
             sections.has(key) ? sections.section(key).keys() : std::vector<std::string>{})
        {
            add(sections.section(key), name, key == "unknowns");
        }
    }
}

void ProcessWindow::add(const Entries& section, const std::string& name, bool isUnknown)
{
    const Json& properties = caseRecord()["properties"];
    Parameter parameter = readParameter(name, section.section(name), properties);
    parameter.isUnknown = isUnknown;
    for (const Parameter& earlier : parameters_)
    {
        if (earlier.entry == parameter.entry || boost::iequals(earlier.name, name))
        {
            section.reject(name, fmt::format("has the same name or entry as {}", earlier.name));
        }
    }
    for (const char* column : {"x", "y", "z", "t"})
    {
        if (boost::iequals(name, column))
        {
            section.reject(name, "is the name of a column in tables of points");
        }
    }
    if (properties.contains(pointerTo(sourceEntry("bead/feedRate"))) &&
        changesBead(parameter, properties))
    {
        section.reject(name,
                       "changes the size of a bead that has a feedRate; give the bead a width "
                       "and a height instead");
    }
    if (parameters_.size() == mostParameters)
    {
        section.reject(name, fmt::format("is past the limit of {} parameters", mostParameters));
    }
    parameters_.push_back(parameter);
}

std::optional<std::size_t> ProcessWindow::parameterOf(const std::string& entry) const
{
    const auto found = std::ranges::find(parameters_, entry, &Parameter::entry);
    return found == parameters_.end() ? std::nullopt
                                      : std::optional<std::size_t>(found - parameters_.begin());
}

bool ProcessWindow::cools() const
{
    const auto duration = parameterOf(sourceEntry("path/duration"));
    return endTime_ > (duration ? parameters_[*duration].low : source().duration);
}

std::optional<std::string> ProcessWindow::differenceFrom(const Json& otherRecord) const
{
    std::vector<std::string> varied;
    std::ranges::transform(parameters_, std::back_inserter(varied), &Parameter::entry);
    const Json start = otherRecord.value(preheatEntry, Json::object());
    if (start.value("lowest", 0.0) != start.value("highest", 0.0))
    {
        return "the initial temperature is not uniform";
    }
    return firstDifference(caseRecord(), otherRecord, varied);
}

Values ProcessWindow::valuesOf(const Json& otherRecord) const
{
    Json merged = caseRecord();
    merged.update(otherRecord);
    const Entries record(merged, "the case");
    Process process = Process::read(record.section("properties"));
    Values values;
    for (const Parameter& parameter : parameters_)
    {
        const double* const slot = slotOf(process, parameter.entry);
        const Json& written = parameter.entry == preheatEntry
                                  ? merged[preheatEntry]["lowest"]
                                  : merged["properties"][pointerTo(parameter.entry)];
        if (slot == nullptr && !written.is_number())
        {
            fail("{} must be a lone number, as it is a parameter of the model", parameter.entry);
        }
        values.push_back(
            parameter.identified.value_or(slot != nullptr ? *slot : written.get<double>()));
    }
    return values;
}

void ProcessWindow::checkValues(std::span<const double> values) const
{
    for (std::size_t i = 0; i < parameters_.size(); ++i)
    {
        const Parameter& range = parameters_[i];
        const double slack = rangeTolerance * range.high;
        if (values[i] < range.low - slack || values[i] > range.high + slack)
        {
            fail("{} = {:g} is outside the model's range, {:g} to {:g} ({}, in SI units)",
                 range.name, values[i], range.low, range.high, range.entry);
        }
    }
}

void ProcessWindow::checkTime(double time) const
{
    if (time < 0 || time > endTime_ * (1 + rangeTolerance))
    {
        fail("t = {:g} s is outside the model's range, 0 to {:g} s", time, endTime_);
    }
}

Values ProcessWindow::middle() const
{
    Values values;
    for (const Parameter& parameter : parameters_)
    {
        values.push_back((parameter.low + parameter.high) / 2);
    }
    return values;
}

std::vector<Values> ProcessWindow::lattice(int count) const
{
    std::vector<Values> settings(1);
    for (const Parameter& parameter : parameters_)
    {
        std::vector<Values> longer;
        for (const Values& setting : settings)
        {
            for (int i = 0; i < (parameter.identified ? 1 : count); ++i)
            {
                longer.emplace_back(setting).push_back(parameter.identified.value_or(
                    std::lerp(parameter.low, parameter.high, i / (count - 1.0))));
            }
        }
        settings = longer;
    }
    return settings;
}

std::vector<Values> ProcessWindow::latinHypercube(int count, std::uint64_t seed) const
{
    std::vector<Values> settings = meltTrack::latinHypercube(parameters_.size(), count, seed);
    for (Values& setting : settings)
    {
        for (std::size_t i = 0; i < setting.size(); ++i)
        {
            setting[i] = std::lerp(parameters_[i].low, parameters_[i].high, setting[i]);
        }
    }
    return settings;
}

} // namespace meltTrack
