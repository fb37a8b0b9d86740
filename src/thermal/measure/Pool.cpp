// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/measure/Pool.hpp"

#include "thermal/measure/MeltExtent.hpp"
#include "thermal/measure/PoolPath.hpp"

#include <cmath>
#include <limits>

namespace meltTrack
{

namespace
{

constexpr double far = std::numeric_limits<float>::max();

struct Melt
{
    const SubCellField* field;
    std::vector<Cell> cells;
    Cell hottest;
    std::vector<double> distances{}; // from each beam
};

Melt connectedMelt(const SubCellField& field, const Cell& seed, std::vector<bool>& taken)
{
    Melt melt{&field, {seed}, seed};
    taken[field.window().index(seed)] = true;
    for (std::size_t next = 0; next < melt.cells.size(); ++next)
    {
        for (int side = 0; side < sideCount; ++side)
        {
            const Cell other = neighbour(melt.cells[next], side);
            if (field.window().contains(other) && !taken[field.window().index(other)] &&
                field.isMolten(other))
            {
                taken[field.window().index(other)] = true;
                melt.cells.push_back(other);
                const bool isHotter = field.temperature(other) > field.temperature(melt.hottest);
                melt.hottest = isHotter ? other : melt.hottest;
            }
        }
    }
    return melt;
}

// The melt's extent along a curved path (0) or across it (1), from its edges on the lines of cells.
double spanOnPath(const SubCellField& field, const std::vector<Cell>& cells, const PoolPath& path,
                  int coordinate)
{
    double lowest = far;
    double highest = -far;
    for (const Cell& cell : cells)
    {
        for (int side = 0; side < bottomSide; ++side)
        {
            if (!field.isMolten(neighbour(cell, side)))
            {
                const double place = path.place(field.edgeOnLine(cell, side))[coordinate];
                lowest = std::min(lowest, place);
                highest = std::max(highest, place);
            }
        }
    }
    return std::max(highest - lowest, 0.0);
}

int cellsAcross(const Part& part, const std::vector<Cell>& cells, const CellBlock& block)
{
    Cell counts{block.count(0), block.count(1), block.count(2)};
    for (const Plane& mirror : mirrorsTouching(part, cells))
    {
        counts[mirror.axis] *= 2;
    }
    return std::ranges::min(counts);
}

// Walls that only bound the room for a bead are not the plate's.
bool touchesBoundary(const Part& part, const Cell& cell)
{
    const Domain& domain = part.domain();
    for (int side = 0; side < topSide && part.isPlate(cell); ++side)
    {
        if (!domain.has(neighbour(cell, side)) &&
            domain.boundary(cell, side).kind != Boundary::Kind::symmetry)
        {
            return true;
        }
    }
    return false;
}

Pool measure(const Melt& melt, const Source& source, double time, Volume volume)
{
    const Part& part = melt.field->part();
    const std::vector<Cell>& cells = melt.cells;
    const PoolPath path(part.grid(), source, time, cells);
    const Vec3& along = path.heading();
    const double surface =
        part.process().sources.empty() ? part.plateTop() : part.process().solidHeight(source, time);
    const SubCellField field = melt.field->movingAlong(source.speed > 0 ? along : Vec3{});
    const SubCellField solid = field.below(surface);
    const std::vector<Cell> inSolid = meltInSolid(solid, cells);
    const CellBlock block = enclosing(cells);
    const bool isStraight = path.isStraight();
    return {.length = isStraight ? span(field, cells, along) : spanOnPath(field, cells, path, 0),
            .width = isStraight ? span(solid, inSolid, {-along[1], along[0], 0})
                                : spanOnPath(solid, inSolid, path, 1),
            .depth = std::max(0.0, surface + reach(field, cells, {0, 0, -1})),
            .volume = volume == Volume::skipped ? 0
                                                : std::exp2(mirrorsTouching(part, cells).size()) *
                                                      meltVolume(field, cells),
            .hottestCell = field.temperature(melt.hottest),
            .peak = field.peakTemperature(melt.hottest),
            .cells = block,
            .cellsAcross = cellsAcross(part, cells, block),
            .touchesBoundary = std::ranges::any_of(cells, [&](const Cell& cell)
                                                   { return touchesBoundary(part, cell); })};
}

// Also finds the hottest cell of all metal.
std::vector<Melt> findMelts(std::span<const SubCellField> fields, double isotherm, Pool& hottest)
{
    std::vector<Melt> melts;
    for (const SubCellField& field : fields)
    {
        std::vector<bool> taken(field.window().size());
        std::optional<Cell> record;
        field.window().forEach(
            [&](const Cell& cell)
            {
                const double temperature = field.temperature(cell);
                if (temperature > hottest.hottestCell && field.isMetal(cell))
                {
                    hottest.hottestCell = temperature;
                    record = cell;
                }
                if (temperature > isotherm && !taken[field.window().index(cell)] &&
                    field.isMolten(cell))
                {
                    melts.push_back(connectedMelt(field, cell, taken));
                }
            });
        hottest.peak = record ? field.peakTemperature(*record) : hottest.peak;
    }
    return melts;
}

// Without a source the hottest melt counts as the nearest.
void findDistances(Melt& melt, const std::vector<Source>& sources, double time)
{
    for (const Source& source : sources)
    {
        const Vec3 beam = source.position(time);
        double& nearest = melt.distances.emplace_back(far);
        for (const Cell& cell : melt.cells)
        {
            nearest =
                std::min(nearest, distance(melt.field->part().grid().box(cell).centre(), beam));
        }
    }
    if (sources.empty())
    {
        melt.distances.push_back(-melt.field->temperature(melt.hottest));
    }
}

Pools measureIn(std::span<const SubCellField> fields, double time, double isotherm, Volume volume)
{
    const std::vector<Source>& sources = fields.front().part().process().sources;
    const Source none;
    const std::span<const Source> beams =
        sources.empty() ? std::span(&none, 1) : std::span(sources);
    Pool hottest;
    std::vector<Melt> melts = findMelts(fields, isotherm, hottest);
    for (Melt& melt : melts)
    {
        findDistances(melt, sources, time);
    }

    Pools pools;
    std::vector<bool> isClaimed(melts.size());
    for (std::size_t i = 0; i < beams.size(); ++i)
    {
        const auto nearest = std::ranges::min_element(melts, {}, [&](const Melt& melt)
                                                      { return melt.distances[i]; });
        const bool isOwn = nearest != melts.end() &&
                           nearest->distances[i] <=
                               std::max(beams[i].radius, std::ranges::min(nearest->distances));
        pools.ofSource.push_back(isOwn ? measure(*nearest, beams[i], time, volume) : Pool{});
        if (isOwn)
        {
            isClaimed[nearest - melts.begin()] = true;
        }
    }
    pools.ofSource.front().hottestCell = hottest.hottestCell;
    pools.ofSource.front().peak = hottest.peak;
    for (std::size_t i = 0; i < melts.size(); ++i)
    {
        if (!isClaimed[i])
        {
            const std::vector<double>& distances = melts[i].distances;
            pools.detached.push_back(
                measure(melts[i], beams[std::ranges::min_element(distances) - distances.begin()],
                        time, volume));
        }
    }
    std::ranges::stable_sort(pools.detached, std::greater(), &Pool::volume);
    return pools;
}

} // namespace

Pools measurePools(const Part& part, double time, const Snapshot& temperature, double isotherm)
{
    const std::vector<CellBlock> windows = temperature.windowsAbove(isotherm);
    std::vector<std::vector<double>> values;
    std::vector<SubCellField> fields;
    values.reserve(windows.size());
    fields.reserve(windows.size());
    for (const CellBlock& window : windows)
    {
        fields.emplace_back(part, time, window, values.emplace_back(temperature.window(window)),
                            isotherm);
    }
    return measureIn(fields, time, isotherm, Volume::measured);
}

Pool measurePool(const Part& part, double time, const CellBlock& window,
                 std::span<const double> temperature, Volume volume)
{
    const double solidus = part.material().solidus();
    const SubCellField field(part, time, window, temperature, solidus);
    return measureIn({&field, 1}, time, solidus, volume).ofSource.front();
}

} // namespace meltTrack
