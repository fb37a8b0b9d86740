// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/ProfileReport.hpp"

#include "io/Error.hpp"
#include "io/Plot.hpp"
#include "io/Progress.hpp"
#include "io/Table.hpp"
#include "io/Units.hpp"

#include <fmt/ranges.h>

#include <iostream>

namespace meltTrack
{

namespace
{

const std::string& nameOf(const Bead& bead)
{
    return shapeNames()[static_cast<int>(bead.shape)];
}

std::vector<NumberColumn> shapeColumns()
{
    return {{"shape", {}, shapeNames()}, {"width", {}}, {"height", {}}, {"area", {}}, {"mse", {}}};
}

std::vector<double> shapeRow(const ShapeFit& fit)
{
    const Bead& bead = fit.best.bead;
    return {static_cast<double>(bead.shape), bead.width, bead.height, bead.area(), fit.mse};
}

// Columns beyond the values stay blank.
void addRow(std::vector<NumberColumn>& columns, const std::vector<double>& values)
{
    for (std::size_t i = 0; i < columns.size(); ++i)
    {
        columns[i].values.push_back(i < values.size() ? values[i] : NAN);
    }
}

std::vector<NumberColumn> fitTable(const BeadProfile& profile)
{
    std::vector<NumberColumn> columns = shapeColumns();
    columns.insert(columns.end(), {{"threePointWidth", {}},
                                   {"threePointHeight", {}},
                                   {"threePointMse", {}},
                                   {"hatch", {}},
                                   {"layerHeight", {}},
                                   {"wallLayerHeight", {}}});
    for (const ShapeFit& fit : profile.fits)
    {
        const Bead& bead = fit.best.bead;
        std::vector<double> row = shapeRow(fit);
        row.insert(row.end(),
                   {fit.threePoint.bead.width, fit.threePoint.bead.height, fit.threePointMse});
        if (!profile.scanned.isCrown)
        {
            row.insert(row.end(), {bead.flatHatch(), bead.area() / bead.flatHatch(),
                                   bead.area() / bead.width});
        }
        addRow(columns, row);
    }
    return columns;
}

std::vector<Plot> plotsOf(const BeadProfile& profile)
{
    const Section& section = profile.scanned.section;
    const Series measured{"scan", section.across, section.heights, Series::Style::points, -1};
    std::vector<Plot> plots{{"Least squares", "across", "height", {measured}},
                            {"Through the toes and the top", "across", "height", {measured}},
                            {"Least squares less the scan", "across", "height"}};
    for (const ShapeFit& fit : profile.fits)
    {
        const Series blank{nameOf(fit.best.bead),
                           section.across,
                           {},
                           Series::Style::line,
                           static_cast<int>(fit.best.bead.shape) - 1};
        std::array curves{blank, blank, blank};
        for (std::size_t i = 0; i < section.across.size(); ++i)
        {
            curves[0].y.push_back(fit.best.heightAt(section.across[i]));
            curves[1].y.push_back(fit.threePoint.heightAt(section.across[i]));
            curves[2].y.push_back(curves[0].y.back() - section.heights[i]);
        }
        for (std::size_t i = 0; i < plots.size(); ++i)
        {
            plots[i].series.push_back(curves[i]);
        }
    }
    return plots;
}

std::string summaryOf(const BeadProfile& profile)
{
    const ScannedBead& scanned = profile.scanned;
    std::string text = fmt::format(
        "Averaged {} points over {:.0f} % of the length, along which the top varies by {:.3g} "
        "(standard deviation).\n\n{:<10}{:>11}{:>11}{:>11}{:>11}{:>17}\n",
        scanned.pointsAveraged, 100 * scanned.shareAveraged, scanned.heightDeviation, "shape",
        "width", "height", "area", "mse", "three-point mse");
    for (const ShapeFit& fit : profile.fits)
    {
        const Bead& bead = fit.best.bead;
        text += fmt::format("{:<10}{:>11.5g}{:>11.5g}{:>11.5g}{:>11.3g}{:>17.3g}\n", nameOf(bead),
                            bead.width, bead.height, bead.area(), fit.mse, fit.threePointMse);
    }
    if (profile.fits[1].mse < 1.2 * profile.fits[0].mse)
    {
        text += "The first two shapes fit about equally well.\n";
    }
    if (profile.misfit() > 0.05)
    {
        text += fmt::format("Warning: the best shape misses the section by {:.0f} % of its height; "
                            "look at the plot.\n",
                            100 * profile.misfit());
    }
    return text;
}

// Beads are between 0.05 and 50 mm wide, so their width tells m, mm and um apart.
std::string solverEntry(const Bead& bead, const std::string& givenUnit)
{
    const std::string likely = bead.width < 0.05 ? "m" : bead.width < 50 ? "mm" : "um";
    const std::string unit = givenUnit.empty() ? likely : givenUnit;
    const double metres =
        inContext("-unit", [&] { return parseQuantity("1" + unit, Quantity::length); });
    // Rounding must not lift an arc above a half circle.
    const auto rounded = [&](double length)
    { return std::stod(fmt::format("{:.5g}", length * metres)); };
    const double width = rounded(bead.width);
    const double tallest = bead.shape == Bead::Shape::arc ? width / 2 : INFINITY;
    return fmt::format("// From a scan in {}{}\nbead {{ shape {}; width {}; height {}; }}\n", unit,
                       givenUnit.empty() ? ", going by its size; -unit names another" : "",
                       nameOf(bead), width, std::min(rounded(bead.height), tallest));
}

} // namespace

void reportScan(const Path& scan, const ScanOptions& options, const std::string& unit,
                const Path& output)
{
    const Path plot = output.string() + ".svg";
    const Path section = output.string() + ".section.csv";
    const Path entryFile = output.string() + ".bead";
    for (const Path& file : {output, plot, section, entryFile})
    {
        checkOutput(file, {scan});
    }
    const BeadProfile profile = profileOfScan(scan, options);
    const std::string entry =
        options.isCrown
            ? "// No entry: this is the crown in view, above its chord, and not a whole bead.\n"
            : solverEntry(profile.fits[0].best.bead, unit);
    writeTable(output, fitTable(profile));
    writeText(plot, asSvg(plotsOf(profile)));
    writeTable(section, {{"across", profile.scanned.section.across},
                         {"height", profile.scanned.section.heights}});
    writeText(entryFile, entry);
    std::cout << fmt::format("{}\n{}\nWrote {}, and beside it .svg, .section.csv and .bead\n",
                             summaryOf(profile), entry, output.string());
}

void reportScans(const Path& table, const std::string& scanColumn, const ScanOptions& options,
                 const Path& output)
{
    const Table rows(table, {scanColumn});
    const std::vector<std::string_view> names = rows.words(scanColumn);
    std::vector<Path> files{table};
    for (const std::string_view name : names)
    {
        files.push_back(table.parent_path() / name);
    }
    checkOutput(output, files);
    rows.reportBlanks({scanColumn}, "get no size");
    std::vector<NumberColumn> columns = shapeColumns();
    std::vector<std::string> faults;
    Progress progress("Reading scans");
    for (std::size_t row = 0; row < names.size(); ++row)
    {
        std::vector<double> values;
        try
        {
            values = names[row].empty() ? values
                                        : shapeRow(profileOfScan(files[row + 1], options).fits[0]);
        }
        catch (const Error& fault)
        {
            faults.push_back(fmt::format("{}: {}", rows.where(row), fault.what()));
        }
        addRow(columns, values);
        progress.update(static_cast<double>(row + 1) / static_cast<double>(names.size()));
    }
    rows.writeWith(output, columns, "_scanned");
    std::cout << "Wrote " << output.string() << '\n';
    if (!faults.empty())
    {
        fail("{} of {} scans failed, and their rows are blank:\n{}", faults.size(), names.size(),
             fmt::join(faults, "\n"));
    }
}

} // namespace meltTrack
