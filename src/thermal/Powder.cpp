// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Powder.hpp"

#include "io/Entries.hpp"

namespace meltTrack
{

Powder::Powder(const Entries& entries, std::shared_ptr<const Material> dense, double ambient)
    : dense_(std::move(dense)), ambientEnthalpy_(dense_->enthalpyAt(ambient))
{
    entries.allowOnly({"thickness", "packing", "conductivity", "temperature", "particles"});
    thickness_ = entries.number("thickness", Range::positive);
    packing_ = entries.number("packing", Range::fraction);
    if (packing_ < 0.05)
    {
        entries.reject("packing", "is the metal's share of the volume, and must be at least 0.05");
    }
    spreadTemperature_ = entries.numberOr("temperature", ambient, Range::kelvin);
    conductivity_ = readProperty(entries, "conductivity");
    loose_ = std::make_unique<Material>(
        *dense_, conductivity_, [&](double kelvin) { return enthalpyAt(kelvin, 0); },
        [&](double kelvin)
        { return conductivity(kelvin, 1 / dense_->resistivity(dense_->enthalpyAt(kelvin)), 0); });
}

double Powder::temperature(double enthalpy, double fused) const
{
    const double asFused =
        dense_->temperature(ambientEnthalpy_ + (enthalpy - ambientEnthalpy_) / massShare(fused));
    return dense_->liquidShare(asFused) > fused ? loose_->temperature(enthalpy) : asFused;
}

double Powder::enthalpyAt(double temperature, double fused) const
{
    return ambientEnthalpy_ + massShare(std::max(fused, dense_->liquidShare(temperature))) *
                                  (dense_->enthalpyAt(temperature) - ambientEnthalpy_);
}

double Powder::conductivity(double temperature, double denseConductivity, double fused) const
{
    const double loose = interpolate(conductivity_, temperature);
    return loose + (denseConductivity - loose) * std::max(fused, dense_->liquidShare(temperature));
}

} // namespace meltTrack
