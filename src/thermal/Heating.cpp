// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/Heating.hpp"

#include "thermal/BeadCut.hpp"

#include <utility>

namespace meltTrack
{

Heating::Heating(const Part& part, const Source& source)
    : part_(&part), source_(&source), shape_(source.shape), heading_(source.direction)
{
    CellBlock columns = part.grid().cells();
    columns.end[vertical] = 1;
    columns.forEach([&](const Cell& cell) { profilesByColumn_.push_back(profilesOf(cell)); });
}

const Heating::Profiles* Heating::profilesOf(const Cell& cell)
{
    const Column column = part_->plateColumn(cell);
    if (!column.exists())
    {
        return nullptr;
    }
    const auto [found, isNew] = profilesByLayers_.try_emplace({column.firstLayer, column.endLayer});
    if (isNew)
    {
        found->second.onPlate = makeProfile(column, false);
        if (part_->process().depositor() != nullptr)
        {
            found->second.onBead = makeProfile(column, true);
        }
    }
    return &found->second;
}

Heating::Profile Heating::makeProfile(const Column& column, bool onBead) const
{
    const std::vector<double>& z = part_->grid().edges(vertical);
    const double top = onBead ? beadTop(*part_->process().depositor(), z) : z[column.endLayer];
    Profile profile{.firstLayer = column.firstLayer, .sharePerHeight = {}};
    for (int layer = column.firstLayer; z[layer] < top; ++layer)
    {
        const double share = part_->layerShare(*source_, column, layer, onBead);
        if (share < 1e-14 && profile.sharePerHeight.empty())
        {
            ++profile.firstLayer;
            continue;
        }
        profile.sharePerHeight.push_back(share / (std::min(z[layer + 1], top) - z[layer]));
    }
    return profile;
}

double Heating::apply(double from, double to, std::span<double> enthalpy)
{
    double absorbed = 0;
    source_->forEachStroke(from, to,
                           [&](const Stroke& stroke)
                           {
                               const double switchOn = std::max(from, stroke.startTime);
                               const double switchOff = std::min(to, stroke.endTime);
                               const double middle = (switchOn + switchOff) / 2;
                               if (std::exchange(heading_, stroke.heading) != stroke.heading)
                               {
                                   const auto turned = shape_->turnedTo(heading_);
                                   shape_ = turned ? turned : shape_;
                               }
                               const double energy = source_->absorptivity * stroke.power(middle) *
                                                     (switchOff - switchOn);
                               offered_ += energy;
                               absorbed +=
                                   heatAround(stroke.position(middle), energy, to, enthalpy);
                           });
    absorbed_ += absorbed;
    return absorbed;
}

double Heating::heatAround(const Vec3& beam, double beamEnergy, double time,
                           std::span<double> enthalpy)
{
    const Grid& grid = part_->grid();
    const double reach = shape_->reach() * source_->radius;
    CellBlock columns = grid.cellsIn(
        {{beam[0] - reach, beam[1] - reach, 0}, {beam[0] + reach, beam[1] + reach, 0}});
    columns.begin[vertical] = 0;
    columns.end[vertical] = 1;
    if (columns.size() == 0)
    {
        return 0;
    }
    for (int axis = 0; axis < vertical; ++axis)
    {
        edges_[axis].clear();
        for (int i = columns.begin[axis]; i <= columns.end[axis]; ++i)
        {
            edges_[axis].push_back((grid.edges(axis)[i] - beam[axis]) / source_->radius);
        }
    }
    planeShares_.resize(columns.size());
    shape_->planeShares(edges_[0], edges_[1], planeShares_);

    double absorbed = 0;
    columns.forEach(
        [&](const Cell& cell)
        {
            const Profiles* profiles = profilesByColumn_[grid.cells().index(cell)];
            const double energy = beamEnergy * planeShares_[columns.index(cell)];
            if (profiles != nullptr && energy != 0)
            {
                heatColumn(cell, *profiles, energy, time, enthalpy);
                absorbed += energy;
            }
        });
    return absorbed;
}

void Heating::heatColumn(Cell cell, const Profiles& profiles, double energy, double time,
                         std::span<double> enthalpy) const
{
    const Grid& grid = part_->grid();
    const double energyPerArea = energy / (grid.width(0, cell[0]) * grid.width(1, cell[1]));
    const double covered = part_->beadCoverage(cell, time);
    const int plateLayers = part_->plateLayers();
    const std::size_t layerStride = grid.cells().index({0, 0, 1});

    // A bead cell's metal and its heat both scale with the coverage, which so cancels.
    const auto add = [&](const Profile& profile, double shareInPlate)
    {
        int layer = profile.firstLayer;
        std::size_t index = grid.cells().index({cell[0], cell[1], layer});
        for (const double sharePerHeight : profile.sharePerHeight)
        {
            enthalpy[index] +=
                energyPerArea * sharePerHeight * (layer++ < plateLayers ? shareInPlate : 1);
            index += layerStride;
        }
    };
    if (covered < 1)
    {
        add(profiles.onPlate, 1 - covered);
    }
    if (covered > 0)
    {
        add(profiles.onBead, covered);
    }
}

} // namespace meltTrack
