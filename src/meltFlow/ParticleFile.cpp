// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "io/Lines.hpp"
#include "meltFlow/PowderBed.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

#include <ranges>

namespace meltTrack
{

namespace
{

using Cells = std::vector<std::string_view>;

struct Columns
{
    std::array<std::size_t, 4> places{0, 1, 2, 3}; // of x, y, z and the size
    std::size_t count = 4;
    bool hasDiameters = false;
};

// Four columns whose names tell nothing are x y z r, as LaserbeamFoam reads them.
Columns columnsOf(std::span<const std::string_view> names)
{
    const auto find = [&](std::initializer_list<std::string_view> known)
    {
        const auto found = std::ranges::find_first_of(names, known, [](auto a, auto b)
                                                      { return boost::iequals(a, b); });
        return static_cast<std::size_t>(found - names.begin());
    };
    const Columns columns{{find({"x", "xu"}), find({"y", "yu"}), find({"z", "zu"}),
                           find({"radius", "r", "diameter"})},
                          names.size(),
                          find({"radius", "r", "diameter"}) == find({"diameter"})};
    if (std::ranges::max(columns.places) < names.size())
    {
        return columns;
    }
    if (names.size() != 4 || std::ranges::min(columns.places) < names.size())
    {
        fail("the columns are {:.200}; a dump needs x, y, z and radius",
             fmt::format("{}", fmt::join(names, " ")));
    }
    return {};
}

Particle particleIn(const Cells& cells, const Columns& columns)
{
    if (cells.size() != columns.count)
    {
        fail("a row has {} values, and this one has {}", columns.count, cells.size());
    }
    std::array<double, 4> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        const std::optional<double> value = parseNumber(cells[columns.places[i]]);
        if (!value)
        {
            fail("\"{:.40}\" is not a number", cells[columns.places[i]]);
        }
        values[i] = *value;
    }
    if (values[3] <= 0)
    {
        fail("a particle's size must be above zero");
    }
    return {{values[0], values[1], values[2]}, values[3] / (columns.hasDiameters ? 2 : 1)};
}

void checkPlace(const Particle& particle, const Domain& domain)
{
    const Box mesh = domain.grid().bounds();
    const auto& [centre, radius] = particle;
    bool isOutside = centre[vertical] + radius > mesh.high[vertical] + 1e-3 * radius ||
                     2 * radius > mesh.width(vertical);
    for (int side = 0; side < topSide; ++side)
    {
        const int axis = axisOf(side);
        const bool isMirror = domain.boundary(domain.grid().cells().face(side).begin, side).kind ==
                              Boundary::Kind::symmetry;
        const double beyond = signOf(side) * (centre[axis] - mesh.position(side));
        isOutside = isOutside || beyond > (isMirror ? mesh.width(axis) : 0) + radius;
    }
    if (isOutside)
    {
        fail("the particle at ({:g}) with radius {:g} lies outside the mesh, which spans ({:g}) to "
             "({:g}). Lengths are in metres",
             fmt::join(centre, " "), radius, fmt::join(mesh.low, " "), fmt::join(mesh.high, " "));
    }
}

// Reads a dump row by row. One without any ITEM line is a plain list of x y z r.
struct DumpReader
{
    void read(const Cells& cells, std::size_t line)
    {
        if (boost::iequals(cells[0], "ITEM:"))
        {
            item = boost::to_upper_copy(std::string(cells.size() > 1 ? cells[1] : ""));
            if (item == "ATOMS")
            {
                // The last snapshot is the settled one.
                columns = columnsOf(std::span(cells).subspan(2));
                particles.clear();
            }
        }
        else if (item == "NUMBER")
        {
            announced = parseNumber(cells[0]);
        }
        else if (item == "ATOMS" || (item.empty() && isRow(cells)))
        {
            particles.emplace_back(particleIn(cells, columns), line);
        }
        else if (item.empty())
        {
            // Names have no numbers to show their separator.
            const std::string joined = fmt::format("{}", fmt::join(cells, " "));
            std::vector<std::string> words;
            boost::split(words, joined, boost::is_any_of(" ,;"), boost::token_compress_on);
            std::erase(words, "");
            const Cells names(words.begin(), words.end());
            const bool isHeader =
                std::ranges::any_of(names, [](auto name) { return boost::iequals(name, "z"); });
            columns = isHeader ? columnsOf(names) : columns;
        }
    }

    // Above the first row there may be a title, which has a number at most.
    bool isRow(const Cells& cells) const
    {
        return !particles.empty() ||
               std::ranges::count_if(cells,
                                     [](auto cell) { return parseNumber(cell).has_value(); }) > 1;
    }

    std::string item;
    Columns columns;
    std::optional<double> announced;
    std::vector<std::pair<Particle, std::size_t>> particles; // with their lines
};

} // namespace

std::vector<Particle> readParticles(const Path& file, const Domain& domain)
{
    std::string text = readLines(file, mostParticles);
    std::ranges::replace(text, text.contains('\n') ? '\n' : '\r', '\n');
    const auto atLine = [&](std::size_t line, const auto& action)
    { inContext(fmt::format("{}, line {}", file.string(), line), action); };
    DumpReader reader;
    Cells cells;
    Cells scratch;
    for (const auto& [before, line] : text | std::views::split('\n') | std::views::enumerate)
    {
        splitAtBestSeparator(std::string_view(line), 4, cells, scratch);
        if (!cells.empty() && !cells[0].starts_with('#'))
        {
            atLine(before + 1, [&] { reader.read(cells, before + 1); });
        }
    }
    if (reader.particles.empty())
    {
        fail("{}: has no particles; a dump has rows of x y z r", file.string());
    }
    if (const auto found = static_cast<double>(reader.particles.size());
        reader.announced.value_or(found) != found)
    {
        fail("{}: announces {:g} particles, and has {:g}", file.string(),
             reader.announced.value_or(0), found);
    }
    for (const auto& [particle, line] : reader.particles)
    {
        atLine(line, [&] { checkPlace(particle, domain); });
    }
    return reader.particles | std::views::keys | std::ranges::to<std::vector>();
}

} // namespace meltTrack
