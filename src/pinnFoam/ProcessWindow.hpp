// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "thermal/Process.hpp"

#include <cstdint>
#include <span>

namespace meltTrack
{

struct Parameter
{
    std::string name;
    std::string entry; // key path in meltTrackProperties
    double low;
    double high;
};

// The processes and times that one network covers.
class ProcessWindow
{
public:
    // `parameters` is pinnDict's section of that name, and `caseRecord` comes from recordCase.
    ProcessWindow(Entries caseRecord, const Entries& parameters, double endTime);

    const Json& caseRecord() const { return caseRecord_.json(); }
    const Process& process() const { return process_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    double endTime() const { return endTime_; }

    // The last time at which the beam is on, and so the one at which to look at the pool.
    double poolTime() const { return std::min(endTime_, process_.sources.front().duration); }

    double initialTemperature() const { return initialTemperature_; }

    // Names the first entry, parameters aside, in which a case's record differs from this one.
    std::optional<std::string> differenceFrom(const Json& otherRecord) const;

    // The parameters' values in a process of this window.
    std::vector<double> valuesOf(Process process) const;

    // These fail outside the window, and name the parameter and its range.
    void checkValues(std::span<const double> values) const;
    void checkTime(double time) const;

    std::vector<std::vector<double>> corners() const;
    std::vector<std::vector<double>> latinHypercube(int count, std::uint64_t seed) const;

    // Every combination of `count` even steps through each range, the last parameter fastest.
    std::vector<std::vector<double>> lattice(int count) const;

private:
    Entries caseRecord_;
    Process process_;
    std::vector<Parameter> parameters_;
    double endTime_;
    double initialTemperature_;
};

// One process of a window. Changing its values is cheap.
class Setting
{
public:
    explicit Setting(const ProcessWindow& window);
    Setting(const ProcessWindow& window, std::span<const double> values);
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    void set(std::span<const double> values);
    double value(std::size_t parameter) const { return *slots_[parameter]; }
    const Process& process() const { return process_; }

    // Leaves the beam on for at least this long.
    void prolongBeam(double duration);

private:
    Process process_;
    std::vector<double*> slots_;
};

} // namespace meltTrack
