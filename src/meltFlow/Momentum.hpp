// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "meltFlow/Bubbles.hpp"
#include "meltFlow/Curvature.hpp"
#include "meltFlow/Pressure.hpp"
#include "meltFlow/Skin.hpp"

namespace meltTrack
{

// By axis, the cells on whose lower face the velocity may differ from zero.
using MovingFaces = std::array<std::vector<int>, 3>;

// The liquid's velocity, on the faces of wet, molten cells. It is carried on for two cells into
// the gas, where it moves the surface.
class Momentum
{
public:
    // It refers to the state.
    explicit Momentum(FlowState& state);

    // One step of a projection method, with the surface's pressure set where the surface is.
    void advance(const Melt& melt, const Skin& skin, double step);

    const MovingFaces& faces() const { return faces_; }

    // The largest component, and a cell that has it.
    std::pair<double, int> fastest() const { return fastest_; }

    long iterations() const { return iterations_; }

private:
    // What the surface does to a liquid cell.
    struct Load
    {
        double liquidShare = 0;
        double recoil = 0;
        double tension = 0;
        Vec3 acceleration{};
    };

    struct Face
    {
        int cell;
        double velocity;
        double mobility; // its change for a unit fall of the scaled pressure
        double outside;  // the scaled pressure at the surface, if one side is dry
    };

    void findLiquid(const Melt& melt, const Skin& skin);
    void addFace(int cell, int axis, double step);
    double divergenceDue(int cell) const;
    void project(double step);
    void extendIntoGas(int axis);
    void reflectVelocity();
    void findFastest();

    FlowState* state_;
    Bubbles bubbles_;
    Curvature curvature_;
    PressureSystem system_;
    std::vector<int> numberAt_; // in the system
    std::vector<int> cells_;    // these two by that number
    std::vector<Load> loads_;
    std::array<std::vector<Face>, 3> solved_;
    MovingFaces faces_;
    std::vector<std::uint8_t> layerAt_;
    CellBlock reflected_;
    std::pair<double, int> fastest_;
    long iterations_ = 0;
};

} // namespace meltTrack
