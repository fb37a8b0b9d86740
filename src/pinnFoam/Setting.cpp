// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Setting.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

double* slotOf(Process& process, const std::string& entry)
{
    for (const auto& [name, slot] : process.variableEntries())
    {
        if (name == entry)
        {
            return slot;
        }
    }
    Source& source = process.sources.front();
    return entry == "sources/" + source.name + "/path/duration" ? &source.duration : nullptr;
}

Setting::Setting(const ProcessWindow& window)
    : window_(&window),
      process_(window.process()),
      initialTemperature_(window.initialTemperature()),
      values_(window.parameters().size()),
      readValues_(values_.size(), std::numeric_limits<double>::lowest()),
      conductivityParameter_(window.parameterOf("material/conductivity"))
{
    if (conductivityParameter_)
    {
        ownConductivity_ = window.caseRecord()["properties"]["material"]["conductivity"];
    }
    findSlots();
}

Setting::Setting(const ProcessWindow& window, std::span<const double> values) : Setting(window)
{
    set(values);
}

void Setting::findSlots()
{
    slots_.clear();
    for (const Parameter& parameter : window_->parameters())
    {
        slots_.push_back(parameter.entry == preheatEntry ? &initialTemperature_
                                                         : slotOf(process_, parameter.entry));
    }
}

void Setting::set(std::span<const double> values)
{
    bool isStale = false;
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        isStale = isStale || (!isQuick(i) && values[i] != readValues_[i]);
    }
    if (isStale)
    {
        Json properties = window_->caseRecord()["properties"];
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            if (!isQuick(i))
            {
                properties[pointerTo(window_->parameters()[i].entry)] = values[i];
            }
        }
        process_ = Process::read(Entries(properties, "a setting of the window"));
        readValues_.assign(values.begin(), values.end());
        findSlots();
    }
    setQuickly(values);
}

void Setting::setQuickly(std::span<const double> values)
{
    process_.sources.front().duration = window_->source().duration;
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        values_[i] = values[i];
        if (isQuick(i))
        {
            *slots_[i] = values[i];
        }
    }
    if (conductivityParameter_)
    {
        conductivityRatio_ = values[*conductivityParameter_] / ownConductivity_;
    }
}

void Setting::prolongBeam(double duration)
{
    Source& own = process_.sources.front();
    own.duration = std::max(own.duration, duration);
}

} // namespace meltTrack
