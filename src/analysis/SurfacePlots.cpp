// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/SurfacePlots.hpp"

#include "analysis/MapGrid.hpp"
#include "sizeModels/Dataset.hpp"

#include <fmt/format.h>

namespace meltTrack
{

namespace
{

constexpr std::size_t mostFactorsInPairs = 5;

std::vector<double> centreOf(const Surface& surface)
{
    std::vector<double> centre(surface.factors.size());
    std::ranges::transform(surface.factors, centre.begin(), &Factor::middle);
    return centre;
}

Series curveAlong(const FittedOutput& fitted, std::size_t factor, std::vector<double> held)
{
    Series curve{"", stepsOver(fitted.runs, factor), {}, Series::Style::line};
    for (const double value : curve.x)
    {
        held[factor] = value;
        curve.y.push_back(fitted.surface.at(held));
    }
    return curve;
}

Plot oneFactorPlot(const FittedOutput& fitted, std::size_t factor, std::vector<double> residuals)
{
    std::vector<double> held = centreOf(fitted.surface);
    for (std::size_t row = 0; row < residuals.size(); ++row)
    {
        held[factor] = fitted.runs[row][factor];
        residuals[row] += fitted.surface.at(held);
    }
    return {fitted.name,
            fitted.surface.factors[factor].name,
            fitted.name,
            {{"", columnOf(fitted.runs, factor), residuals, Series::Style::points, -1},
             curveAlong(fitted, factor, held)}};
}

Plot interactionPlot(const FittedOutput& fitted, const Term& pair)
{
    const Factor& other = fitted.surface.factors[pair.second];
    Plot plot{"At levels of " + other.name, fitted.surface.factors[pair.first].name, fitted.name};
    std::vector<double> held = centreOf(fitted.surface);
    for (const double level : {other.low, other.middle(), other.high})
    {
        held[pair.second] = level;
        Series curve = curveAlong(fitted, pair.first, held);
        curve.label = figure(level);
        curve.colour = static_cast<int>(plot.series.size());
        plot.series.push_back(std::move(curve));
    }
    return plot;
}

Plot surfacePlot(const FittedOutput& fitted, const Term& pair)
{
    const Surface& surface = fitted.surface;
    const MapGrid grid(fitted.runs, centreOf(surface), pair.first, pair.second);
    std::vector<double> values(grid.settings().size());
    std::ranges::transform(grid.settings(), values.begin(),
                           [&](auto& run) { return surface.at(run); });
    return grid.plot(fitted.name, surface.factors[pair.first].name,
                     surface.factors[pair.second].name, values);
}

std::vector<Term> leadingPairs(const Surface& surface)
{
    const auto leads = [&](int factor)
    {
        const auto row =
            std::ranges::find(surface.ranking, surface.factors[factor].name, &Variation::source);
        return static_cast<std::size_t>(row - surface.ranking.begin()) < mostFactorsInPairs;
    };
    std::vector<Term> pairs = termsOf(SurfaceKind::interaction, surface.factors.size());
    std::erase_if(
        pairs, [&](const Term& term)
        { return term.second == Term::none || !leads(term.first) || !leads(term.second); });
    return pairs;
}

} // namespace

void addSurfacePlots(Page& page, const FittedOutput& fitted)
{
    std::vector<double> values(fitted.runs.size());
    std::vector<double> residuals(values.size());
    std::ranges::transform(fitted.runs, values.begin(),
                           [&](auto& run) { return fitted.surface.at(run); });
    std::ranges::transform(fitted.measured, values, residuals.begin(), std::minus{});
    page.plots({Plot::parity(fitted.name, "in the table", "on the surface",
                             {{"", fitted.measured, values}}),
                {"Residuals", "on the surface", "table less surface", {{"", values, residuals}}}});

    page.subsection("One-factor plots");
    page.paragraph("In these and the following plots the other factors are at their middles. Each "
                   "point is a row, moved there along the surface.");
    std::vector<Plot> plots(fitted.surface.factors.size());
    for (std::size_t factor = 0; factor < plots.size(); ++factor)
    {
        plots[factor] = oneFactorPlot(fitted, factor, residuals);
    }
    page.plots(plots);

    const std::vector<Term> pairs = leadingPairs(fitted.surface);
    if (pairs.empty())
    {
        return;
    }
    plots.resize(pairs.size());
    page.subsection("Interaction plots");
    page.paragraph(
        fmt::format("For pairs of the leading factors, up to {} of them. Curves that are "
                    "not parallel show an interaction.",
                    mostFactorsInPairs));
    std::ranges::transform(pairs, plots.begin(),
                           [&](auto& pair) { return interactionPlot(fitted, pair); });
    page.plots(plots);
    page.subsection("Surface plots");
    std::ranges::transform(pairs, plots.begin(),
                           [&](auto& pair) { return surfacePlot(fitted, pair); });
    page.plots(plots);
}

} // namespace meltTrack
