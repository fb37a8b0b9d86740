// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <vector>

namespace meltTrack
{

class Entries;

// A piecewise-linear function on even intervals, continued straight beyond both ends.
struct EvenTable
{
    EvenTable() = default;
    EvenTable(double firstNode, double spacing, const std::vector<double>& values);

    int interval(double x) const
    {
        return static_cast<int>(std::clamp((x - origin) * inverseSpacing, 0.0, lastInterval));
    }
    double operator()(double x) const
    {
        const int i = interval(x);
        return intercept[i] + slope[i] * x;
    }

    // For a rising function.
    double inverse(double y) const;

    double origin = 0;
    double inverseSpacing = 1;
    double lastInterval = 0;
    std::vector<double> intercept;
    std::vector<double> slope;
    std::vector<double> startValue;
};

// An alloy as functions of its enthalpy H (J/m3, latent heat included): the temperature T and the
// Kirchhoff potential u, the integral of k dT (W/m). Both H and u have an arbitrary zero.
class Material
{
public:
    explicit Material(const Entries& entries);

    double solidus() const { return solidus_; }
    bool hasLatentHeat() const { return hasLatentHeat_; }
    double temperature(double enthalpy) const { return temperature_(enthalpy); }
    double potential(double enthalpy) const { return potential_(enthalpy); }
    double enthalpyAt(double temperature) const { return temperature_.inverse(temperature); }
    double potentialAt(double temperature) const { return potential(enthalpyAt(temperature)); }
    double enthalpyAtPotential(double potential) const { return potential_.inverse(potential); }

    // 1/k, in m K/W.
    double resistivity(double enthalpy) const
    {
        return resistivity_[temperature_.interval(enthalpy)];
    }

    // The largest du/dH, which sets the stable step.
    double maxDiffusivity() const { return maxDiffusivity_; }

    const EvenTable& potentialTable() const { return potential_; }

private:
    double solidus_;
    bool hasLatentHeat_;
    EvenTable temperature_;
    EvenTable potential_;
    std::vector<double> resistivity_;
    double maxDiffusivity_ = 0;
};

} // namespace meltTrack
