// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/HeatConduction.hpp"

#include <cmath>

namespace meltTrack
{

namespace
{

// The share of a face that conducts. A sliver's is held to its volume, so that it stays stable.
inline double contact(double fill, double other)
{
    return std::min(std::max(fill, other), 1.5 * std::min(fill, other));
}

void conductRow(double* __restrict enthalpy, const double* potential, const double* fill,
                int length, int rowStride, int layerStride, double rate)
{
    for (int i = 0; i < length; ++i)
    {
        double inflow = 0;
        for (const int offset : {-1, 1, -rowStride, rowStride, -layerStride, layerStride})
        {
            inflow += contact(fill[i], fill[i + offset]) * (potential[i + offset] - potential[i]);
        }
        enthalpy[i] += rate * inflow / (fill[i] + 1e-300);
    }
}

} // namespace

HeatConduction::HeatConduction(FlowState& state)
    : state_(&state),
      longestStep_(0.8 * std::pow(state.cubes().width(), 2) /
                   (6 * state.setup->material().maxDiffusivity())),
      potential_(state.cubes().field(0.0))
{
    const Domain& domain = state.setup->part->domain();
    for (int side = 0; side < sideCount; ++side)
    {
        state.cubes().cells().face(side).forEach(
            [&](const Cell& cell)
            {
                if (const Boundary& patch = domain.boundary(cell, side);
                    patch.kind == Boundary::Kind::fixedTemperature)
                {
                    fixedFaces_.push_back({state.cubes().index(cell),
                                           state.setup->material().potentialAt(patch.temperature)});
                }
            });
    }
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
                      for (int cell = start; cell < start + length; ++cell)
                      {
                          potential_[cell] = material.potential(state.enthalpy[cell]);
                      }
                  });
    cubes.reflect(potential_, block, 1);

    const double rate = step / (cubes.width() * cubes.width());
    cubes.forEach(block.face(0),
                  [&](int start)
                  {
                      conductRow(&state.enthalpy[start], &potential_[start], &state.fill[start],
                                 length, cubes.stride(1), cubes.stride(2), rate);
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
    FlowState& state = *state_;
    CellBlock block = state.cubes().cells();
    block.end[vertical] = ceiling;
    const int count = static_cast<int>(std::ceil(span / longestStep_ - 1e-9));
    for (int i = 0; i < count; ++i)
    {
        takeStep(span / count, block);
    }
    state.cubes().forEach(block.face(0),
                          [&](int start)
                          {
                              for (int cell = start; cell < start + block.count(0); ++cell)
                              {
                                  state.peak[cell] =
                                      std::max(state.peak[cell], state.enthalpy[cell]);
                              }
                          });
}

} // namespace meltTrack
