// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/HeatConduction.hpp"

#include "meltFlow/HeatKernel.hpp"
#include "thermal/solver/Kernel.hpp"

#include <cmath>

namespace meltTrack
{

HeatConduction::HeatConduction(FlowState& state)
    : state_(&state),
      longestStep_(0.8 * std::pow(state.cubes().width(), 2) /
                   (6 * state.setup->material().maxDiffusivity())),
      potential_(state.cubes().field(0.0))
{
    const Domain& domain = state.setup->part->domain();
    domain.forEachBoundaryFace(
        [&](const Cell& cell, int side)
        {
            if (const Boundary& patch = domain.boundary(cell, side);
                patch.kind == Boundary::Kind::fixedTemperature)
            {
                fixedFaces_.push_back({state.cubes().index(cell),
                                       state.setup->material().potentialAt(patch.temperature)});
            }
        });
}

void HeatConduction::takeStep(double step, const CellBlock& block)
{
    FlowState& state = *state_;
    const Cubes& cubes = state.cubes();
    const Material& material = state.setup->material();
    const int length = block.count(0);
    cubes.forEach(block.face(0),
                  [&](int start)
                  {
                      for (int cell = start; cell < start + length; cell += tileSize)
                      {
                          const int rows =
                              (std::min(start + length - cell, tileSize) - 1) / rowLength + 1;
                          convertRows(material.potentialTable(), &state.enthalpy[cell],
                                      &potential_[cell], rows * rowLength);
                      }
                  });
    cubes.reflect(potential_, block, 1);

    const double rate = step / (cubes.width() * cubes.width());
    cubes.forEach(block.face(0),
                  [&](int start)
                  {
                      conductRow({&state.enthalpy[start], &state.peak[start], &potential_[start],
                                  &state.fill[start], length, cubes.stride(1), cubes.stride(2)},
                                 rate);
                  });
    for (const auto& [cell, potential] : fixedFaces_)
    {
        if (state.hasMetal(cell))
        {
            const double gain = 2 * rate * (potential - potential_[cell]);
            state.enthalpy[cell] += gain;
            state.totals.lost -= gain * state.fill[cell] * cubes.volume();
        }
    }
}

void HeatConduction::advance(double span, int ceiling)
{
    CellBlock block = state_->cubes().cells();
    block.end[vertical] = ceiling;
    const int count = static_cast<int>(std::ceil(span / longestStep_ - 1e-9));
    for (int i = 0; i < count; ++i)
    {
        takeStep(span / count, block);
    }
}

} // namespace meltTrack
