// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/FlowState.hpp"

#include <span>

namespace meltTrack
{

// The part of the metal's surface that is molten or lit, in one step. Each patch of it belongs to
// a wet cell. Dry cells hold too little metal to have a temperature of their own, and so are the
// guests of a patch.
class Skin
{
public:
    struct Patch
    {
        int cell;
        Vec3 normal;
        double area;        // in cell faces
        double volume;      // in cells, guests included
        double power = 0;   // W from the beams
        int outermost = -1; // the fullest guest
        double temperature = 0;
        double vapourFlux = 0; // W/m2
    };

    // It refers to the state.
    explicit Skin(FlowState& state);

    // Starts anew, with the melt's surface.
    void cover(const Melt& melt);

    // The cell whose patch takes a cell's metal, or -1 for a wisp with no wet cell near.
    static int hostOf(const FlowState& state, int cell);

    // Adds the patch of a wet cell, if it is new.
    Patch& patchOf(int cell);

    // After the last patch has been added. Gives each the mean enthalpy of its cells.
    void close(const CellBlock& surroundings);

    std::span<Patch> patches() { return patches_; }
    std::span<const Patch> patches() const { return patches_; }

    // Null without one. Ghost cells have that of their mirror image.
    const Patch* find(int cell) const
    {
        return numberAt_[cell] > 0 ? &patches_[numberAt_[cell] - 1] : nullptr;
    }

    void addHeat(const Patch& patch, double joules);

    // Gives guests the enthalpy of their hosts.
    void spreadToGuests();

    // The area of the surface at a wet cell, in cell faces.
    static double areaAt(const FlowState& state, int cell, const Vec3& normal);

private:
    void addGuest(int cell);

    FlowState* state_;
    std::vector<Patch> patches_;
    std::vector<std::array<int, 2>> guests_; // each with its host
    std::vector<int> numberAt_;              // of a patch, counted from 1; -1 for a guest
    CellBlock reflected_;
};

} // namespace meltTrack
