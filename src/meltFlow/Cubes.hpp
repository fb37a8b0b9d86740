// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Domain.hpp"

#include <vector>

namespace meltTrack
{

// A box of equal cubes. Its fields have layers of ghost cells, so that a cell's neighbours lie at
// constant offsets. The top is open, and the other sides are walls.
class Cubes
{
public:
    static constexpr int ghostLayers = 4;
    static constexpr std::size_t mostCells = 50'000'000;

    // Fails on any other mesh.
    explicit Cubes(const Domain& domain);

    const CellBlock& cells() const { return cells_; }
    double width() const { return width_; }
    double volume() const { return width_ * width_ * width_; }

    int index(const Cell& cell) const { return static_cast<int>(padded_.index(cell)); }
    Cell cell(int index) const { return padded_.cell(index); }
    int stride(int axis) const { return strides_[axis]; }
    int offset(const Cell& step) const
    {
        return step[0] + step[1] * strides_[1] + step[2] * strides_[2];
    }
    int beside(int index, int side) const { return index + signOf(side) * stride(axisOf(side)); }

    bool isInside(int index) const { return place_[index] == Place::inside; }
    bool isWall(int index) const { return place_[index] == Place::wall; }
    bool isMirror(int side) const { return isMirror_[side]; }

    // In cells from the mesh's lowest corner, and back.
    double toCells(int axis, double position) const { return (position - low_[axis]) / width_; }
    double toMetres(int axis, double cells) const { return low_[axis] + cells * width_; }

    template <class Value>
    std::vector<Value> field(Value value) const
    {
        return std::vector<Value>(padded_.size(), value);
    }

    // Calls visit(index) in the grid's order.
    template <class Visit>
    void forEach(const CellBlock& block, const Visit& visit) const
    {
        block.forEach([&](const Cell& cell) { visit(index(cell)); });
    }

    // Fills the ghost cells behind the walls that a block touches with the field's mirror image,
    // times factorOf(side). A factor of 0 leaves a side as it is.
    template <class Value, class Factor>
    void reflect(std::vector<Value>& values, CellBlock block, int layers,
                 const Factor& factorOf) const
    {
        // Outwards in turns, since in a thin mesh one wall mirrors the ghosts of the other.
        for (int axis = 0; axis < 3; ++axis)
        {
            const CellBlock inner = block;
            for (int layer = 1; layer <= layers; ++layer)
            {
                for (const int side : {2 * axis, 2 * axis + 1})
                {
                    const int factor = factorOf(side);
                    if (side == topSide || factor == 0 || !touches(inner, side))
                    {
                        continue;
                    }
                    const int outwards = signOf(side) * stride(axis);
                    forEach(inner.face(side),
                            [&](int at)
                            {
                                values[at + layer * outwards] =
                                    factor * values[at - (layer - 1) * outwards];
                            });
                    (signOf(side) < 0 ? block.begin : block.end)[axis] += signOf(side);
                }
            }
        }
    }

    template <class Value>
    void reflect(std::vector<Value>& values, const CellBlock& block, int layers) const
    {
        reflect(values, block, layers, [](int) { return 1; });
    }

    bool touches(const CellBlock& block, int side) const
    {
        const int axis = axisOf(side);
        return signOf(side) < 0 ? block.begin[axis] == 0 : block.end[axis] == cells_.end[axis];
    }

private:
    enum class Place : std::uint8_t
    {
        inside,
        wall,
        above
    };

    CellBlock cells_;
    CellBlock padded_;
    Cell strides_;
    Vec3 low_;
    double width_;
    std::array<bool, sideCount> isMirror_{};
    std::vector<Place> place_;
};

// The steps to a cell's 26 neighbours, and to itself.
constexpr CellBlock neighbourhood{{-1, -1, -1}, {2, 2, 2}};

inline double dot(const Vec3& a, const Vec3& b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// a + factor b
inline Vec3 plusScaled(const Vec3& a, double factor, const Vec3& b)
{
    return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

} // namespace meltTrack
