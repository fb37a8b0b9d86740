// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "thermal/EntryNames.hpp"
#include "thermal/Process.hpp"

#include <cstdint>
#include <span>

namespace meltTrack
{

struct Parameter
{
    std::string name;
    std::string entry; // a key path in meltTrackProperties, or preheatEntry
    double low;
    double high;

    // An unknown is trained over its range like any other, and then found from measurements.
    bool isUnknown = false;
    std::optional<double> identified{};
};

using Values = std::vector<double>; // one for each parameter

// The processes and times that one network covers.
class ProcessWindow
{
public:
    // `sections` holds pinnDict's `parameters` and `unknowns`, if any, and `caseRecord` comes from
    // recordCase.
    ProcessWindow(Entries caseRecord, const Entries& sections, double endTime);

    const Json& caseRecord() const { return caseRecord_.json(); }
    const Process& process() const { return process_; }
    const Source& source() const { return process_.sources.front(); }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    double endTime() const { return endTime_; }
    double initialTemperature() const { return initialTemperature_; }

    std::optional<std::size_t> parameterOf(const std::string& entry) const;
    std::string sourceEntry(const char* key) const
    {
        return "sources/" + source().name + "/" + key;
    }

    // Whether the beam goes off before the end, at any setting.
    bool cools() const;

    void identify(std::size_t parameter, double value)
    {
        parameters_[parameter].identified = value;
    }

    // Names the first entry, parameters aside, in which a case's record differs from this one.
    std::optional<std::string> differenceFrom(const Json& otherRecord) const;

    // The parameters' values in a case of this window. What its record lacks is as in this one, and
    // what was identified overrides it.
    Values valuesOf(const Json& otherRecord) const;

    // These fail outside the window, and name the parameter and its range.
    void checkValues(std::span<const double> values) const;
    void checkTime(double time) const;

    Values middle() const;
    std::vector<Values> latinHypercube(int count, std::uint64_t seed) const;

    // Every combination of `count` even steps through each range, the last parameter fastest. An
    // identified parameter keeps its value.
    std::vector<Values> lattice(int count) const;

private:
    void add(const Entries& section, const std::string& name, bool isUnknown);

    Entries caseRecord_;
    Process process_;
    std::vector<Parameter> parameters_;
    double endTime_;
    double initialTemperature_;
};

} // namespace meltTrack
