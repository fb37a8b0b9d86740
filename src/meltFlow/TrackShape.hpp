// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "meltFlow/FlowState.hpp"

namespace meltTrack
{

// One layer of cells across the track. Lengths are in metres, for the whole part.
struct Station
{
    double position = 0; // along the track, from its start
    double width = 0;    // these two are of the fusion zone in the plate
    double depth = 0;
    double beadWidth = 0;
    double beadHeight = 0;   // under the beam's path
    double keyholeDepth = 0; // these two are means while the beam was here
    double absorptivity = 0;
    double porosity = 0;   // of the fused metal's section
    double continuity = 0; // 1 where the track stands on the plate and is fused to it, else 0
    bool isSolid = true;
    bool isOfLastPool = false; // molten when the beam stopped, and so shaped by its crater
};

// The track that the first source leaves, in its first stroke.
class TrackShape
{
public:
    // Whether that stroke runs along x or y.
    static bool isMeasurable(const Process& process);

    // It refers to the state.
    explicit TrackShape(const FlowState& state);

    // After each step, with the height of the lowest point that the light has reached in it.
    void watch(double lowestLit);

    // Those of the mesh, in the order of travel.
    std::vector<Station> stations() const;

    // The top of the plate and of all that is fused to it, over each column of cells.
    std::vector<double> heights() const;

    double length() const { return distance(stroke_.from, stroke_.to); }

    // What `watch` has summed, for a restart.
    std::vector<double> sums;

private:
    enum Sum : std::uint8_t
    {
        timeSum,
        depthSum,
        beamSum,
        absorbedSum,
        moltenAtEnd,
        sumCount
    };

    CellBlock layerAt(int place) const;
    bool isMolten(int place) const;
    void addBead(Station& station, int place, const std::vector<double>& tops) const;

    const FlowState* state_;
    Stroke stroke_;
    int axis_;
    double lastTime_;
    FlowTotals lastTotals_;
};

// sections.dat, summary.dat and surface.stl. Returns the summary as lines for a log.
std::string writeTrackFiles(const Path& folder, const FlowState& state, const TrackShape& track);

} // namespace meltTrack
