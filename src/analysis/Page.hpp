// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Plot.hpp"

namespace meltTrack
{

using TextRows = std::vector<std::vector<std::string>>;

// An HTML page that needs no other file. All that it is given stays text.
class Page
{
public:
    explicit Page(std::string title) : title_(std::move(title)) {}

    void section(std::string_view heading); // which the list of contents links to
    void subsection(std::string_view heading);
    void paragraph(std::string_view text);
    void formula(std::string_view text);
    void table(const TextRows& rows); // the first row is the header
    void plots(const std::vector<Plot>& plots);

    std::string html() const;

private:
    std::string title_;
    std::string contents_;
    std::string body_;
};

// To so many significant digits or decimals, or a dash for NaN.
std::string figure(double value, int digits = 5);
std::string fixed(double value, int decimals);

// A p value, starred below 0.05.
std::string significance(double p);

} // namespace meltTrack
