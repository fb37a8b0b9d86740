// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/PlateLosses.hpp"

#include <cmath>
#include <limits>

namespace meltTrack
{

namespace
{

constexpr double temperatureTolerance = 1e-3; // K

} // namespace

PlateLosses::PlateLosses(const Part& part, const std::vector<std::size_t>& excluded)
    : material_(&part.material())
{
    const double ambient = part.process().surface.ambient;
    enthalpyTolerance_ =
        material_->enthalpyAt(ambient + temperatureTolerance) - material_->enthalpyAt(ambient);

    const CellBlock& cells = part.grid().cells();
    cells.forEach(
        [&](const Cell& cell)
        {
            bool isInside = true;
            for (int side = 0; side < sideCount && isInside; ++side)
            {
                isInside = part.isPlate(neighbour(cell, side));
            }
            if (isInside || !part.isPlate(cell) ||
                std::ranges::binary_search(excluded, cells.index(cell)))
            {
                return;
            }
            const CellBalance terms = part.balance(cell, 0);
            if (terms.loss.any())
            {
                rates_.push_back({cells.index(cell), 1 / terms.metal.volume,
                                  std::numeric_limits<float>::max(), 0});
                losses_.push_back(terms.loss);
            }
        });
}

double PlateLosses::apply(double step, std::span<double> enthalpy,
                          std::span<const double> potential)
{
    const double tolerance = enthalpyTolerance_;
    double watts = 0;
    for (std::size_t i = 0; i < rates_.size(); ++i)
    {
        Rate& rate = rates_[i];
        const double current = enthalpy[rate.cell];
        if (std::abs(current - rate.atEnthalpy) > tolerance)
        {
            rate.atEnthalpy = current;
            rate.watts = losses_[i](*material_, current, potential[rate.cell]);
        }
        watts += rate.watts;
        enthalpy[rate.cell] = current - step * rate.inverseVolume * rate.watts;
    }
    return step * watts;
}

} // namespace meltTrack
