// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Terms.hpp"

#include <Eigen/Core>
#include <fmt/ranges.h>

namespace meltTrack
{

SurfaceKind Term::kind() const
{
    return second == none    ? SurfaceKind::linear
           : first == second ? SurfaceKind::quadratic
                             : SurfaceKind::interaction;
}

std::string Term::name(const std::vector<Factor>& factors) const
{
    switch (kind())
    {
    case SurfaceKind::linear:
        return first == none ? "(Intercept)" : factors[first].name;
    case SurfaceKind::interaction:
        return factors[first].name + ":" + factors[second].name;
    default:
        return factors[first].name + "^2";
    }
}

double Term::codedAt(const std::vector<Factor>& factors, std::span<const double> run) const
{
    const auto coded = [&](int i) { return i == none ? 1 : factors[i].coded(run[i]); };
    return coded(first) * coded(second);
}

std::vector<Term> termsOf(SurfaceKind kind, std::size_t factors)
{
    const int count = static_cast<int>(factors);
    std::vector<Term> terms{{}};
    for (int first = 0; first < count; ++first)
    {
        terms.push_back({first});
        for (int second = first; second < count; ++second)
        {
            terms.push_back({first, second});
        }
    }
    std::erase_if(terms, [&](const Term& term) { return term.kind() > kind; });
    std::ranges::stable_sort(terms, {}, &Term::kind);
    return terms;
}

// Gram-Schmidt in the terms' order, so that of two aliased terms the simpler one stays.
Estimable estimableTerms(SurfaceKind kind, const std::vector<Factor>& factors, const Runs& runs)
{
    constexpr double roundOff = 1e-7;
    const std::vector<Term> terms = termsOf(kind, factors.size());
    Eigen::MatrixXd basis(runs.size(), terms.size());
    Eigen::MatrixXd triangle = Eigen::MatrixXd::Zero(basis.cols(), basis.cols());
    Estimable found;
    for (const Term& term : terms)
    {
        const auto kept = std::ssize(found.terms);
        Eigen::VectorXd rest(runs.size());
        std::ranges::transform(runs, rest.begin(),
                               [&](const auto& run) { return term.codedAt(factors, run); });
        Eigen::VectorXd shares = Eigen::VectorXd::Zero(kept);
        for (int earlier = 0; earlier < kept; ++earlier)
        {
            shares[earlier] = basis.col(earlier).dot(rest);
            rest -= shares[earlier] * basis.col(earlier);
        }
        if (rest.norm() > roundOff * std::sqrt(runs.size()))
        {
            basis.col(kept) = rest.normalized();
            triangle.col(kept).head(kept) = shares;
            triangle(kept, kept) = rest.norm();
            found.terms.push_back(term);
            continue;
        }
        shares = triangle.topLeftCorner(kept, kept).triangularView<Eigen::Upper>().solve(shares);
        std::vector<std::string> others;
        for (int earlier = 0; earlier < kept; ++earlier)
        {
            if (std::abs(shares[earlier]) > 10 * roundOff)
            {
                others.push_back(found.terms[earlier].name(factors));
            }
        }
        found.aliases.push_back(others.empty()
                                    ? term.name(factors) + " is zero in every run"
                                    : fmt::format("{} is aliased with {}", term.name(factors),
                                                  fmt::join(others, ", ")));
    }
    return found;
}

SurfaceKind usualKind(const std::vector<Factor>& factors, const Runs& runs)
{
    std::size_t switches = 0;
    for (std::size_t i = 0; i < factors.size(); ++i)
    {
        const auto isAtAnEnd = [&](const auto& run)
        { return run[i] == factors[i].low || run[i] == factors[i].high; };
        switches += std::ranges::all_of(runs, isAtAnEnd) ? 1 : 0;
    }
    const bool lacksOnlyTheirSquares =
        switches > 0 && switches < factors.size() &&
        estimableTerms(SurfaceKind::quadratic, factors, runs).aliases.size() == switches;
    return lacksOnlyTheirSquares ? SurfaceKind::reduced : SurfaceKind::quadratic;
}

} // namespace meltTrack
