// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Surface.hpp"

#include "io/Error.hpp"
#include "statistics/Distributions.hpp"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <fmt/ranges.h>

#include <map>

namespace meltTrack
{

namespace
{

using Eigen::MatrixXd;
using Eigen::VectorXd;

Variation tested(Variation row, const Variation& against)
{
    if (against.meanSquare() > 0)
    {
        row.f = row.meanSquare() / against.meanSquare();
        row.p = chanceOfLargerF(row.f, row.degrees, against.degrees);
    }
    return row;
}

Variation pureErrorOf(const Runs& runs, std::span<const double> response)
{
    struct Replicates
    {
        double count = 0;
        double mean = 0;
    };
    std::map<std::vector<double>, Replicates> settings;
    double sum = 0;
    for (std::size_t i = 0; i < runs.size(); ++i)
    {
        // Welford's update gives exactly zero for equal replicates.
        auto& [count, mean] = settings[runs[i]];
        const double step = response[i] - mean;
        mean += step / ++count;
        sum += step * (response[i] - mean);
    }
    return {"Pure error", static_cast<double>(runs.size() - settings.size()), sum};
}

Estimable supportedTerms(SurfaceKind kind, const std::vector<Factor>& factors, const Runs& runs)
{
    if (factors.size() > Surface::mostFactors)
    {
        fail("{} inputs are more than the limit of {}", factors.size(), Surface::mostFactors);
    }
    Estimable found = estimableTerms(kind, factors, runs);
    const std::string_view name = surfaceKindNames[static_cast<int>(kind)];
    const std::size_t wanted = found.terms.size() + found.aliases.size();
    if (kind == SurfaceKind::reduced)
    {
        return found;
    }
    if (!found.aliases.empty())
    {
        fail("the design cannot support the {} surface{}: {}. Add runs, or choose a simpler one "
             "with -surface; `-surface reduced` leaves these terms out",
             name,
             runs.size() < wanted
                 ? fmt::format(", as {} rows are too few for its {} terms", runs.size(), wanted)
                 : "",
             fmt::join(found.aliases, "; "));
    }
    return found;
}

// `effects` is the response along each orthogonalised term.
std::vector<Variation> sequentialRows(const Surface& surface, const VectorXd& effects)
{
    std::vector<Variation> rows{{"Linear terms"}, {"Two-factor interactions"}, {"Squares"}};
    for (int i = 1; i < effects.size(); ++i)
    {
        Variation& row = rows[static_cast<int>(surface.coefficients[i].term.kind())];
        row = tested({row.source, row.degrees + 1, row.sumOfSquares + effects[i] * effects[i]},
                     surface.residual);
    }
    std::erase_if(rows, [](const Variation& row) { return row.degrees == 0; });
    return rows;
}

std::vector<Variation> rankFactors(const Surface& surface, const VectorXd& estimates,
                                   const MatrixXd& unitCovariance)
{
    std::vector<Variation> rows;
    for (int factor = 0; factor < std::ssize(surface.factors); ++factor)
    {
        std::vector<int> own;
        for (int i = 0; i < estimates.size(); ++i)
        {
            const Term& term = surface.coefficients[i].term;
            if (term.first == factor || term.second == factor)
            {
                own.push_back(i);
            }
        }
        const VectorXd part = estimates(own);
        const double lost = part.dot(MatrixXd(unitCovariance(own, own)).llt().solve(part));
        rows.push_back(tested({surface.factors[factor].name, static_cast<double>(own.size()), lost},
                              surface.residual));
    }
    std::ranges::stable_sort(rows, std::greater{}, &Variation::sumOfSquares);
    return rows;
}

// Weights by the two factors of their terms.
using Polynomial = std::map<std::pair<int, int>, double>;

std::string written(Polynomial weights, const std::vector<Factor>& factors, int digits)
{
    std::string text = fmt::format("{:.{}g}", weights[{Term::none, Term::none}], digits);
    for (const Term& term : termsOf(SurfaceKind::quadratic, factors.size()))
    {
        const double weight = weights[{term.first, term.second}];
        if (term.first != Term::none && weight != 0)
        {
            text += fmt::format(" {} {:.{}g}*{}", weight < 0 ? '-' : '+', std::abs(weight), digits,
                                factors[term.first].name);
            text += term.second == Term::none   ? ""
                    : term.second == term.first ? "^2"
                                                : "*" + factors[term.second].name;
        }
    }
    return text;
}

} // namespace

bool Surface::canFit(SurfaceKind kind, const std::vector<Factor>& factors, const Runs& runs)
{
    return kind == SurfaceKind::reduced || estimableTerms(kind, factors, runs).aliases.empty();
}

Surface Surface::fit(SurfaceKind kind, std::vector<Factor> factors, const Runs& runs,
                     std::span<const double> response)
{
    const auto [terms, aliases] = supportedTerms(kind, factors, runs);
    MatrixXd design(runs.size(), terms.size());
    for (int i = 0; i < design.size(); ++i)
    {
        design(i) = terms[i / runs.size()].codedAt(factors, runs[i % runs.size()]);
    }
    const Eigen::Map<const VectorXd> measured(response.data(), std::ssize(response));
    const MatrixXd inverseTriangle =
        MatrixXd(design.householderQr().matrixQR().topRows(design.cols()))
            .triangularView<Eigen::Upper>()
            .solve(MatrixXd::Identity(design.cols(), design.cols()));
    const MatrixXd basis = design * inverseTriangle;
    const VectorXd centred = measured.array() - measured.mean();
    const VectorXd effects = basis.transpose() * centred;
    const VectorXd misfits = centred - basis * effects;
    const MatrixXd unitCovariance = inverseTriangle * inverseTriangle.transpose();
    VectorXd estimates = inverseTriangle * effects;
    estimates[0] += measured.mean();

    const double total = centred.squaredNorm();
    const auto rows = static_cast<double>(runs.size());
    Surface surface{std::move(factors)};
    surface.aliases = aliases;
    // The round-off of an exact fit is no noise to test against.
    const double unexplained = misfits.squaredNorm() > 1e-20 * total ? misfits.squaredNorm() : 0;
    const Variation residual{"Residual", rows - static_cast<double>(terms.size()), unexplained};
    surface.residual = residual;
    surface.model = tested({"Model", rows - 1 - residual.degrees, total - unexplained}, residual);
    surface.pureError = pureErrorOf(runs, response);
    surface.lackOfFit = tested({"Lack of fit", residual.degrees - surface.pureError.degrees,
                                std::max(0.0, unexplained - surface.pureError.sumOfSquares)},
                               surface.pureError);
    for (int i = 0; i < estimates.size(); ++i)
    {
        const double variance = unitCovariance(i, i);
        surface.coefficients.push_back(
            {terms[i], estimates[i], std::sqrt(residual.meanSquare() * variance),
             tested({terms[i].name(surface.factors), 1, estimates[i] * estimates[i] / variance},
                    residual)});
    }
    surface.sequential = sequentialRows(surface, effects);
    surface.ranking = rankFactors(surface, estimates, unitCovariance);

    surface.rSquared = 1 - unexplained / total;
    surface.adjustedRSquared = 1 - residual.meanSquare() * (rows - 1) / total;
    const Eigen::ArrayXd unleveraged = 1 - basis.rowwise().squaredNorm().array();
    if (unleveraged.minCoeff() > 1e-9)
    {
        surface.predictedRSquared = 1 - (misfits.array() / unleveraged).square().sum() / total;
    }
    return surface;
}

double Surface::at(std::span<const double> run) const
{
    double sum = 0;
    for (const Coefficient& coefficient : coefficients)
    {
        sum += coefficient.estimate * coefficient.term.codedAt(factors, run);
    }
    return sum;
}

std::string Surface::codedEquation() const
{
    Polynomial weights;
    for (const Coefficient& coefficient : coefficients)
    {
        weights[{coefficient.term.first, coefficient.term.second}] = coefficient.estimate;
    }
    return written(weights, factors, 6);
}

std::string Surface::actualEquation() const
{
    // A coded factor is its value times a slope, plus an offset.
    const auto slope = [&](int i) { return i == Term::none ? 0 : 1 / factors[i].halfRange(); };
    const auto offset = [&](int i) { return i == Term::none ? 1 : factors[i].coded(0); };
    Polynomial weights;
    for (const Coefficient& coefficient : coefficients)
    {
        const auto [a, b] = coefficient.term;
        weights[{a, b}] += coefficient.estimate * slope(a) * slope(b);
        weights[{a, Term::none}] += coefficient.estimate * slope(a) * offset(b);
        weights[{b, Term::none}] += coefficient.estimate * offset(a) * slope(b);
        weights[{Term::none, Term::none}] += coefficient.estimate * offset(a) * offset(b);
    }
    // Large terms cancel here, so they need more digits.
    return written(weights, factors, 10);
}

} // namespace meltTrack
