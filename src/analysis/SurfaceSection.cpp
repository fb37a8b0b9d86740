// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/SurfaceSection.hpp"

#include "analysis/SurfacePlots.hpp"

#include <fmt/ranges.h>

namespace meltTrack
{

namespace
{

std::string lackOfFitVerdict(const Surface& surface)
{
    if (!std::isnan(surface.lackOfFit.p))
    {
        return fmt::format("{}significant (p = {})", surface.lackOfFit.p < 0.05 ? "" : "not ",
                           figure(surface.lackOfFit.p, 4));
    }
    return surface.pureError.degrees == 0 ? "not testable, since no setting was repeated"
           : surface.lackOfFit.degrees == 0
               ? "not testable, since there are as many terms as settings"
               : "not testable, since the replicates are equal and the pure error is zero";
}

std::vector<Variation> anovaOf(const Surface& surface)
{
    std::vector<Variation> rows{surface.model};
    std::transform(surface.coefficients.begin() + 1, surface.coefficients.end(),
                   std::back_inserter(rows), [](const Coefficient& term) { return term.partial; });
    rows.insert(rows.end(), {surface.residual,
                             surface.lackOfFit,
                             surface.pureError,
                             {"Total", surface.model.degrees + surface.residual.degrees,
                              surface.model.sumOfSquares + surface.residual.sumOfSquares}});
    return rows;
}

TextRows variationTable(const std::string& heading, const std::vector<Variation>& rows)
{
    TextRows table{{heading, "df", "Sum of squares", "Mean square", "F", "p"}};
    for (const Variation& row : rows)
    {
        const bool isUntestable = row.source == "Lack of fit" && std::isnan(row.p);
        table.push_back({row.source, figure(row.degrees), figure(row.sumOfSquares, 6),
                         figure(row.meanSquare(), 6), fixed(row.f, 4),
                         isUntestable ? "not testable" : significance(row.p)});
    }
    return table;
}

double tValue(const Coefficient& term)
{
    return std::copysign(std::sqrt(term.partial.f), term.estimate);
}

TextRows coefficientTable(const Surface& surface)
{
    TextRows table{{"Term", "Estimate", "Standard error", "t", "p"}};
    for (const Coefficient& term : surface.coefficients)
    {
        table.push_back({term.partial.source, figure(term.estimate, 7),
                         figure(term.standardError, 6), fixed(tValue(term), 4),
                         significance(term.partial.p)});
    }
    return table;
}

TextRows kindTable(const FittedOutput& fitted)
{
    TextRows table{{"Surface", "R²", "Adjusted R²", "Predicted R²", "F", "p", "Lack of fit"}};
    const std::vector<Factor>& factors = fitted.surface.factors;
    for (const auto kind : {SurfaceKind::linear, SurfaceKind::interaction, SurfaceKind::quadratic})
    {
        const std::string name(surfaceKindNames[static_cast<int>(kind)]);
        if (!Surface::canFit(kind, factors, fitted.runs))
        {
            table.push_back({name, "aliased"});
            continue;
        }
        const Surface surface = Surface::fit(kind, factors, fitted.runs, fitted.measured);
        table.push_back({name, fixed(surface.rSquared, 4), fixed(surface.adjustedRSquared, 4),
                         fixed(surface.predictedRSquared, 4), figure(surface.model.f),
                         significance(surface.model.p), lackOfFitVerdict(surface)});
    }
    return table;
}

TextRows codingTable(const Surface& surface)
{
    TextRows table{{"Factor", "Coded −1", "Coded 0", "Coded +1"}};
    for (const Factor& factor : surface.factors)
    {
        table.push_back({factor.name, figure(factor.low, 8), figure(factor.middle(), 8),
                         figure(factor.high, 8)});
    }
    return table;
}

} // namespace

std::string surfaceSummary(const FittedOutput& fitted)
{
    const Surface& surface = fitted.surface;
    std::vector<std::string> ranked(surface.ranking.size());
    std::ranges::transform(surface.ranking, ranked.begin(), &Variation::source);
    std::string text = fmt::format(
        "{}: {} terms on {} rows. R² {}, adjusted {}, predicted {}.\n  Lack of fit: {}.\n  Factors "
        "by influence: {}.\n",
        fitted.name, surface.coefficients.size(), fitted.runs.size(), fixed(surface.rSquared, 4),
        fixed(surface.adjustedRSquared, 4), fixed(surface.predictedRSquared, 4),
        lackOfFitVerdict(surface), fmt::join(ranked, " > "));
    if (!surface.aliases.empty())
    {
        text += fmt::format("  Left out: {}.\n", fmt::join(surface.aliases, "; "));
    }
    if (surface.residual.sumOfSquares == 0)
    {
        text += "  The surface passes through every row, so no term can be tested.\n";
    }
    return text;
}

void addSurfaceSection(Page& page, const FittedOutput& fitted)
{
    const Surface& surface = fitted.surface;
    page.section("Response surface of " + fitted.name);
    page.paragraph(surfaceSummary(fitted));
    page.table(kindTable(fitted));
    page.paragraph("Predicted R² leaves out one row at a time. If it is far below the adjusted R², "
                   "the surface has more terms than the data supports. A star marks p below 0.05.");

    page.subsection("Analysis of variance");
    page.paragraph("A term's sum of squares is what the fit loses without that term alone (type "
                   "III). A group's is what it adds to the groups above it (type I).");
    page.table(variationTable("Source", anovaOf(surface)));
    page.table(variationTable("Group", surface.sequential));

    page.subsection("Ranking of the factors");
    page.paragraph("By what the fit loses without all terms that hold the factor.");
    page.table(variationTable("Factor", surface.ranking));

    page.subsection("Regression equation");
    page.table(codingTable(surface));
    page.table(coefficientTable(surface));
    page.paragraph("For coded factors:");
    page.formula(fitted.name + " = " + surface.codedEquation());
    page.paragraph("For factors in the table's units:");
    page.formula(fitted.name + " = " + surface.actualEquation());
    addSurfacePlots(page, fitted);
}

NamedRows coefficientRows(const std::vector<FittedOutput>& outputs)
{
    NamedRows rows({"output", "term", "estimate", "stdError", "p", "t"});
    for (const FittedOutput& fitted : outputs)
    {
        for (const Coefficient& term : fitted.surface.coefficients)
        {
            rows.add(fitted.name, term.partial.source,
                     {term.estimate, term.standardError, term.partial.p, tValue(term)});
        }
    }
    return rows;
}

NamedRows anovaRows(const std::vector<FittedOutput>& outputs)
{
    NamedRows rows({"output", "source", "df", "sumOfSquares", "meanSquare", "F", "p"});
    for (const FittedOutput& fitted : outputs)
    {
        for (const auto& table : {anovaOf(fitted.surface), fitted.surface.sequential})
        {
            for (const Variation& row : table)
            {
                rows.add(fitted.name, row.source,
                         {row.degrees, row.sumOfSquares, row.meanSquare(), row.f, row.p});
            }
        }
    }
    return rows;
}

} // namespace meltTrack
