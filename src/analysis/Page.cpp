// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/Page.hpp"

#include <fmt/format.h>

#include <cmath>

namespace meltTrack
{

namespace
{

constexpr const char* style =
    "body{font:15px/1.45 sans-serif;color:#222;max-width:1340px;margin:2em auto;padding:0 1em}"
    "p{max-width:60em}h2{border-bottom:1px solid #bbb;margin-top:2em}"
    "table{border-collapse:collapse;margin:1em 0;font-variant-numeric:tabular-nums}"
    "td,th{padding:.2em .8em;text-align:right;border-bottom:1px solid #ddd}th{background:#f2f2f2}"
    "td:first-child,th:first-child{text-align:left}"
    "pre{white-space:pre-wrap;background:#f6f6f6;padding:.6em}svg{max-width:100%;height:auto}";

std::string element(std::string_view tag, std::string_view text)
{
    return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

} // namespace

void Page::section(std::string_view heading)
{
    const std::size_t anchor = contents_.size();
    contents_ += fmt::format(R"(<li><a href="#s{}">{}</a></li>)", anchor, escaped(heading));
    body_ += fmt::format("<h2 id=\"s{}\">{}</h2>\n", anchor, escaped(heading));
}

void Page::subsection(std::string_view heading)
{
    body_ += element("h3", heading) + '\n';
}

void Page::paragraph(std::string_view text)
{
    body_ += element("p", text) + '\n';
}

void Page::formula(std::string_view text)
{
    body_ += element("pre", text) + '\n';
}

void Page::table(const TextRows& rows)
{
    body_ += "<table>\n";
    for (const auto& row : rows)
    {
        body_ += "<tr>";
        for (const std::string& cell : row)
        {
            body_ += element(&row == rows.data() ? "th" : "td", cell);
        }
        body_ += "</tr>\n";
    }
    body_ += "</table>\n";
}

void Page::plots(const std::vector<Plot>& plots)
{
    body_ += plots.empty() ? "" : fmt::format("<div>{}</div>\n", asSvg(plots));
}

std::string Page::html() const
{
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">{}"
                       "<style>{}</style></head>\n<body>{}\n<ul>{}</ul>\n{}</body></html>\n",
                       element("title", title_), style, element("h1", title_), contents_, body_);
}

std::string figure(double value, int digits)
{
    return std::isnan(value) ? "–" : fmt::format("{:.{}g}", value, digits);
}

std::string fixed(double value, int decimals)
{
    return std::isnan(value) ? "–" : fmt::format("{:.{}f}", value, decimals);
}

std::string significance(double p)
{
    return figure(p, 4) + (p < 0.05 ? " *" : "");
}

} // namespace meltTrack
