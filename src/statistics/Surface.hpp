// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "statistics/Terms.hpp"

#include <cmath>

namespace meltTrack
{

// A row of an analysis of variance. F and p are NaN where there is nothing to test it against.
struct Variation
{
    double meanSquare() const { return degrees > 0 ? sumOfSquares / degrees : NAN; }

    std::string source;
    double degrees = 0;
    double sumOfSquares = 0;
    double f = NAN;
    double p = NAN;
};

struct Coefficient
{
    Term term;
    double estimate; // for coded factors
    double standardError;
    Variation partial; // what the fit loses without this term alone
};

// A polynomial response surface, fitted by least squares.
struct Surface
{
    static constexpr std::size_t mostFactors = 12;

    // Fails, naming the aliased terms, if the runs cannot support that kind.
    static Surface fit(SurfaceKind kind, std::vector<Factor> factors, const Runs& runs,
                       std::span<const double> response);

    static bool canFit(SurfaceKind kind, const std::vector<Factor>& factors, const Runs& runs);

    double at(std::span<const double> run) const;

    // The right-hand side, for coded factors or for factors in their own units.
    std::string codedEquation() const;
    std::string actualEquation() const;

    std::vector<Factor> factors;
    std::vector<Coefficient> coefficients{};
    std::vector<std::string> aliases{}; // of the terms that a reduced surface left out

    Variation model{};
    std::vector<Variation> sequential{}; // what the linear terms, pairs and squares add in turn
    Variation residual{};
    Variation lackOfFit{};
    Variation pureError{};
    std::vector<Variation> ranking{}; // what is lost without all terms of a factor, largest first

    double rSquared = NAN;
    double adjustedRSquared = NAN;
    double predictedRSquared = NAN; // NaN if some run alone decides a coefficient
};

} // namespace meltTrack
