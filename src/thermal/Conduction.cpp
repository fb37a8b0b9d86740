// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Conduction.hpp"

#include "io/Error.hpp"
#include "thermal/StableStep.hpp"

#include <cmath>

namespace meltTrack
{

Conduction::Conduction(const Part& part, std::span<const double> temperature, double time)
    : part_(&part),
      time_(time),
      longestStep_(stableStep(part)),
      ambientEnthalpy_(part.material().enthalpyAt(part.process().surface.ambient)),
      plate_(part),
      deposit_(part, time),
      plateLosses_(part, deposit_.coveredPlateCells()),
      padding_(part.grid().cells().index({0, 0, 1}) + kernelOverread),
      enthalpy_(temperature.size() + kernelOverread)
{
    for (const Source& source : part.process().sources)
    {
        heating_.emplace_back(part, source);
    }

    const Material& material = part.material();
    for (std::size_t i = 0; i < temperature.size(); ++i)
    {
        const bool repeats = i > 0 && temperature[i] == temperature[i - 1];
        enthalpy_[i] = repeats ? enthalpy_[i - 1] : material.enthalpyAt(temperature[i]);
    }
    if (time == 0)
    {
        const double volume = deposit_.fillWithFeedstock(enthalpy_);
        absorbed_ = volume * (deposit_.feedEnthalpy() - ambientEnthalpy_);
    }
    initialHeat_ = heatContent() - absorbed_;

    paddedPotential_[0].resize(temperature.size() + 2 * padding_);
    std::transform(enthalpy_.begin(), enthalpy_.begin() + std::ssize(temperature),
                   potential(0).begin(), [&](double h) { return material.potential(h); });
    paddedPotential_[1] = paddedPotential_[0];
}

std::span<double> Conduction::potential(int buffer)
{
    return std::span(paddedPotential_[buffer]).subspan(padding_);
}

void Conduction::advanceTo(double time, const std::function<void()>& afterStep)
{
    constexpr double mostSteps = 1e9;
    const double from = time_;
    const double needed = std::ceil((time - from) / longestStep_);
    if (needed > mostSteps)
    {
        fail("reaching t = {:g} s takes {:.2g} steps of {:.2g} s, above the limit of {:g}. Are the "
             "mesh and the properties in SI units?",
             time, needed, longestStep_, mostSteps);
    }
    const auto steps = static_cast<int>(needed);
    for (int i = 1; i <= steps; ++i)
    {
        const double next = std::lerp(from, time, i / needed);
        step(time_, next);
        time_ = next;
        afterStep();
    }
}

void Conduction::step(double from, double to)
{
    const Material& material = part_->material();
    const double duration = to - from;
    const std::span<double> u = potential(0);

    absorbed_ += deposit_.grow(to, enthalpy_, u) * (deposit_.feedEnthalpy() - ambientEnthalpy_);
    lost_ += plateLosses_.apply(duration, enthalpy_, u);
    lost_ += deposit_.applyLosses(duration, enthalpy_, u);
    for (Heating& beam : heating_)
    {
        absorbed_ += beam.apply(from, to, enthalpy_);
    }
    deposit_.conduct(duration, enthalpy_, u);

    const CellBlock& cells = part_->grid().cells();
    const KernelFields fields{u.data(), enthalpy_.data(), potential(1).data(),
                              cells.index({0, 1, 0}), cells.index({0, 0, 1})};
    conduct(plate_.runs(), fields, material.potentialTable(), duration);
    deposit_.updatePotential(enthalpy_, potential(1));
    std::swap(paddedPotential_[0], paddedPotential_[1]);
    ++stepCount_;
}

std::vector<double> Conduction::temperatures() const
{
    std::vector<double> field(part_->grid().cells().size());
    for (std::size_t i = 0; i < field.size(); ++i)
    {
        field[i] = temperature(i);
    }
    return field;
}

double Conduction::heatContent() const
{
    const Grid& grid = part_->grid();
    double heat = deposit_.beadHeat(enthalpy_, ambientEnthalpy_);
    for (const Run& run : plate_.runs())
    {
        const Cell first = grid.cells().cell(run.first);
        double perArea = 0;
        for (int i = 0; i < static_cast<int>(run.length); ++i)
        {
            perArea += (enthalpy_[run.first + i] - ambientEnthalpy_) * grid.width(0, first[0] + i);
        }
        heat += perArea * grid.box(first).faceArea(0);
    }
    return heat;
}

double Conduction::beamShareOnMetal() const
{
    double offered = 0;
    double absorbed = 0;
    for (const Heating& beam : heating_)
    {
        offered += beam.offered();
        absorbed += part_->copies() * beam.absorbed();
    }
    return offered > 0 ? absorbed / offered : 1;
}

EnergyTotals Conduction::energy() const
{
    const double copies = part_->copies();
    return {copies * absorbed_, copies * lost_, copies * (heatContent() - initialHeat_)};
}

} // namespace meltTrack
