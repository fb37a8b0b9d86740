// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "statistics/Coding.hpp"

#include <array>
#include <span>

namespace meltTrack
{

enum class SurfaceKind
{
    linear,
    interaction,
    quadratic,
    reduced // quadratic, less the terms that the design cannot tell from earlier ones
};
constexpr std::array<std::string_view, 4> surfaceKindNames{"linear", "interaction", "quadratic",
                                                           "reduced"};

// The product of none, one or two factors.
struct Term
{
    static constexpr int none = -1;

    // The simplest kind of surface that holds it.
    SurfaceKind kind() const;

    // As R writes it: (Intercept), a, a:b or a^2.
    std::string name(const std::vector<Factor>& factors) const;

    double codedAt(const std::vector<Factor>& factors, std::span<const double> run) const;

    int first = none;
    int second = none;
};

// The intercept, the factors, their pairs, and their squares, as far as the kind goes.
std::vector<Term> termsOf(SurfaceKind kind, std::size_t factors);

// The terms of a kind, parted by whether a design can estimate them.
struct Estimable
{
    std::vector<Term> terms;
    std::vector<std::string> aliases; // such as "b^2 is aliased with a^2"
};

Estimable estimableTerms(SurfaceKind kind, const std::vector<Factor>& factors, const Runs& runs);

// Quadratic. But where only some factors have just two levels, as a switch has, and nothing else is
// aliased, their squares are left out.
SurfaceKind usualKind(const std::vector<Factor>& factors, const Runs& runs);

} // namespace meltTrack
