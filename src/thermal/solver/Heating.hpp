// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "thermal/Snapshot.hpp"
#include "thermal/Terraces.hpp"
#include "thermal/solver/Schedule.hpp"

namespace meltTrack
{

// What one beam puts into a rank's own cells. Each column's shares are worked out once.
class Heating
{
public:
    Heating(Matter& matter, const Source& source);

    // Returns the energy absorbed (J).
    double apply(double from, double to);

    // Tells the schedule which tiles the beam will reach in a round.
    void announce(double from, double to, double step, Schedule& schedule);

    // After the metal has changed within a block.
    void forget(const CellBlock& block);

    // Lets a keyhole's depth and absorptivity follow the field, or the stroke's settings.
    void followKeyhole(double from, double to, const Snapshot& temperature);

    // Of all calls so far (J).
    double offered() const { return offered_; }
    double absorbed() const { return absorbed_; }

private:
    struct Intake
    {
        Slot slot;
        double sharePerVolume;
    };

    struct Column
    {
        Cell cell{-1, -1, 0};
        double share = 0; // that this rank's cells take
        std::vector<Intake> intakes{};
    };

    template <class Visit>
    void forEachColumn(const Stroke& stroke, double time, const Visit& visit);
    CellBlock columnsAround(const Vec3& beam, double reach) const;
    double isothermDepth(const Vec3& beam, double isotherm, const Snapshot& temperature) const;
    Column& cached(const Cell& cell);
    void fill(Column& column, const Cell& cell);

    Matter* matter_;
    const Source* source_;
    std::shared_ptr<const BeamShape> shape_; // turned to `heading_`
    Vec3 heading_;
    Cavity cavity_;
    double offered_ = 0;
    double absorbed_ = 0;

    // Wraps round, so that the columns behind the beam make room for those ahead.
    Cell cacheSize_{1, 1, 1};
    std::vector<Column> cache_{Column{}};

    // Most columns are like the one before.
    Terraces lastTerraces_;
    std::vector<double> layerShares_;

    std::array<std::vector<double>, 2> edges_;
    std::vector<double> planeShares_;
};

} // namespace meltTrack
