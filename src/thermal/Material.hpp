// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Curve.hpp"
#include "thermal/Vapour.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace meltTrack
{

class Entries;

// A piecewise-linear function on even intervals, continued straight beyond both ends.
struct EvenTable
{
    struct alignas(16) Line
    {
        double slope;
        double intercept;
    };

    EvenTable() = default;
    EvenTable(double firstNode, double spacing, const std::vector<double>& values);

    int interval(double x) const
    {
        return static_cast<int>(std::clamp((x - origin) * inverseSpacing, 0.0, lastInterval));
    }
    double operator()(double x) const
    {
        const Line& line = lines[interval(x)];
        return line.intercept + line.slope * x;
    }

    // For a rising function.
    int intervalOfValue(double y) const;
    double inverse(double y) const;

    double origin = 0;
    double inverseSpacing = 1;
    double lastInterval = 0;
    std::vector<Line> lines;
    std::vector<double> startValue;
};

// An alloy as functions of its enthalpy H (J/m3, latent heat included): the temperature T and the
// Kirchhoff potential u, the integral of k dT (W/m). Both H and u have an arbitrary zero.
class Material
{
public:
    using OfTemperature = std::function<double(double)>;

    struct State
    {
        double temperature;
        double resistivity;
    };

    explicit Material(const Entries& entries);

    // Another form of an alloy. The functions are smooth but for its kinks and those of the curve.
    Material(const Material& alloy, const Curve& kinked, const OfTemperature& enthalpy,
             const OfTemperature& conductivity);

    double solidus() const { return solidus_; }
    double liquidus() const { return liquidus_; }
    double liquidShare(double temperature) const
    {
        return std::clamp((temperature - solidus_) / (liquidus_ - solidus_), 0.0, 1.0);
    }
    double densityAt(double temperature) const { return interpolate(density_, temperature); }
    const std::optional<Vapour>& vapour() const { return vapour_; }
    bool hasLatentHeat() const { return hasLatentHeat_; }
    double temperature(double enthalpy) const { return temperature_(enthalpy); }
    double potential(double enthalpy) const { return potential_(enthalpy); }
    double enthalpyAt(double temperature) const { return temperature_.inverse(temperature); }
    double potentialAt(double temperature) const { return potential(enthalpyAt(temperature)); }
    double enthalpyAtPotential(double potential) const { return potential_.inverse(potential); }

    // Between two temperatures, latent heat included.
    double meanDiffusivity(double from, double to) const
    {
        return (potentialAt(to) - potentialAt(from)) / (enthalpyAt(to) - enthalpyAt(from));
    }

    // 1/k, in m K/W.
    double resistivity(double enthalpy) const
    {
        return resistivity_[temperature_.interval(enthalpy)];
    }

    double maxResistivity() const { return maxResistivity_; }

    // The search starts at a table interval, if that is not -1, and leaves it at the one found.
    State stateAt(double potential, int& interval) const
    {
        const std::vector<double>& starts = potential_.startValue;
        if (interval < 0)
        {
            interval = potential_.intervalOfValue(potential);
        }
        while (interval > 0 && potential < starts[interval])
        {
            --interval;
        }
        while (interval + 1 < std::ssize(starts) && potential >= starts[interval + 1])
        {
            ++interval;
        }
        const double resistivity = resistivity_[interval];
        return {temperature_.startValue[interval] + (potential - starts[interval]) * resistivity,
                resistivity};
    }

    // The largest du/dH, which sets the stable step: of all, and up to a temperature.
    double maxDiffusivity() const { return maxDiffusivity_.back(); }
    double maxDiffusivity(double upTo) const
    {
        return maxDiffusivity_[potential_.interval(enthalpyAt(upTo))];
    }

    const EvenTable& potentialTable() const { return potential_; }

private:
    void addKinks(const Curve& curve);
    void tabulate(const Curve& temperatureOfH, const OfTemperature& conductivity);

    double solidus_ = 0;
    double liquidus_ = 0;
    bool hasLatentHeat_ = false;
    Curve density_;
    std::optional<Vapour> vapour_;
    std::vector<double> kinks_;
    EvenTable temperature_;
    EvenTable potential_;
    std::vector<double> resistivity_;
    std::vector<double> maxDiffusivity_;
    double maxResistivity_ = 0;
};

// A positive number, or a table of them over temperature.
Curve readProperty(const Entries& entries, const std::string& key);

} // namespace meltTrack
