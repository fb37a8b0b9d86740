// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Part.hpp"

#include <deque>
#include <span>

namespace meltTrack
{

// A temperature field between its cell centres. It interpolates the Kirchhoff potential, because
// the temperature has a kink at the solidus.
class SubCellField
{
public:
    SubCellField(const Part& part, double time, const CellBlock& window,
                 std::span<const double> temperature, double solidus);

    // The same field, searched only up to the plane that lies nearest to a height.
    SubCellField below(double height) const;

    // The same field, for a pool that moves.
    SubCellField movingAlong(const Vec3& heading) const;

    const Part& part() const { return *part_; }
    const CellBlock& window() const { return window_; }
    double temperature(const Cell& cell) const { return temperature_[window_.index(cell)]; }

    bool isMetal(const Cell& cell) const;
    bool isSearched(const Cell& cell) const { return cell[vertical] < endLayer_ && isMetal(cell); }
    bool isMolten(const Cell& cell) const;
    bool meltsAtTop(const Cell& cell) const { return crest(cell, vertical) > solidusPotential_; }

    // Where the melt ends on the line of cells that leaves a molten cell through one side.
    Vec3 edgeOnLine(const Cell& cell, int side) const;

    // The coordinate of the last plane, on that side of the cell, whose hottest point is molten.
    double edgeOnRidge(const Cell& cell, int side) const;

    double moltenVolume(const Cell& cell) const;
    double peakTemperature(const Cell& hottest) const;

private:
    struct Known
    {
        Metal metal;
        double potential;
    };

    // The searches come back to each cell many times. Copies of the field share this.
    struct Memory
    {
        std::vector<const Known*> ofCell;
        std::deque<Known> cells;
    };

    const Known& known(const Cell& cell) const;
    double potential(const Cell& cell) const { return known(cell).potential; }
    const Metal& metal(const Cell& cell) const { return known(cell).metal; }

    // The highest potential near a cell: along one axis, and in the plane across one.
    double crest(const Cell& cell, int axis) const;
    double ridge(Cell cell, int axis) const;

    template <class Value>
    double crestOf(const Value& value, const Cell& cell, int axis) const;
    template <class Value>
    double edgeOf(const Value& value, Cell cell, int side, bool isRippled) const;

    const Part* part_;
    double time_;
    CellBlock window_;
    std::span<const double> temperature_;
    double solidus_;
    double solidusPotential_;
    int endLayer_;
    Vec3 heading_{};
    std::shared_ptr<Memory> memory_;
};

} // namespace meltTrack
