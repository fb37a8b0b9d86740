// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Entries.hpp"

#include "io/Error.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace meltTrack
{

struct Entries::Document
{
    Json root;
    std::string file;
    Origins origins;
};

namespace
{

bool isFinite(const Json& value)
{
    return value.is_number() && std::isfinite(value.get<double>());
}

bool isNumberList(const Json& value, std::size_t count)
{
    return value.is_array() && value.size() == count && std::ranges::all_of(value, isFinite);
}

// A dictionary need not be in UTF-8.
std::string shown(const Json& value)
{
    return fmt::format("{:.100}", value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

} // namespace

Entries::Entries(const Json& root, std::string file, Origins origins)
    : document_(std::make_shared<Document>(root, std::move(file), std::move(origins))),
      node_(&document_->root)
{
}

bool Entries::has(const std::string& key) const
{
    return node_->contains(key);
}

std::vector<std::string> Entries::keys() const
{
    std::vector<std::string> names;
    for (const auto& item : node_->items())
    {
        names.push_back(item.key());
    }
    return names;
}

void Entries::allowOnly(const std::vector<std::string_view>& known) const
{
    for (const std::string& key : keys())
    {
        if (std::ranges::find(known, key) == known.end())
        {
            reject(key, fmt::format("is an unknown key; known here: {}", fmt::join(known, ", ")));
        }
    }
}

const Json& Entries::at(const std::string& key) const
{
    if (!has(key))
    {
        reject(key, "is missing");
    }
    return node_->at(key);
}

Entries Entries::section(const std::string& key) const
{
    Entries inner = *this;
    inner.node_ = &at(key);
    inner.prefix_ = prefix_ + key + "/";
    if (!inner.node_->is_object())
    {
        reject(key, "must be a dictionary in { }");
    }
    return inner;
}

double Entries::number(const std::string& key, Range range) const
{
    if (!isFinite(at(key)))
    {
        reject(key, fmt::format("must be a number, but is {}", shown(at(key))));
    }
    const double value = at(key);
    if (range == Range::positive && value <= 0)
    {
        reject(key, fmt::format("must be above zero, but is {}", value));
    }
    if (range == Range::notNegative && value < 0)
    {
        reject(key, fmt::format("must not be negative, but is {}", value));
    }
    if (range == Range::kelvin && value < lowestKelvin)
    {
        reject(key,
               fmt::format("is in kelvin and must be at least {}, but is {}", lowestKelvin, value));
    }
    if (range == Range::fraction && (value < 0 || value > 1))
    {
        reject(key, fmt::format("must lie between 0 and 1, but is {}", value));
    }
    return value;
}

double Entries::numberOr(const std::string& key, double fallback, Range range) const
{
    return has(key) ? number(key, range) : fallback;
}

int Entries::integerOr(const std::string& key, int fallback, int lowest, int highest) const
{
    const double value = numberOr(key, fallback);
    if (value != std::floor(value) || value < lowest || value > highest)
    {
        reject(key, fmt::format("must be a whole number from {} to {}, but is {}", lowest, highest,
                                value));
    }
    return static_cast<int>(value);
}

std::string Entries::word(const std::string& key) const
{
    if (!at(key).is_string())
    {
        reject(key, fmt::format("must be a word, but is {}", shown(at(key))));
    }
    return at(key);
}

bool Entries::flagOr(const std::string& key, bool fallback) const
{
    if (has(key) && (at(key).is_boolean() || at(key) == 0 || at(key) == 1))
    {
        return at(key) == true || at(key) == 1;
    }
    return has(key) ? choice(key, {"on", "off", "yes", "no", "true", "false"}) % 2 == 0 : fallback;
}

int Entries::choice(const std::string& key, const std::vector<std::string_view>& known) const
{
    const auto found = has(key) ? std::ranges::find(known, word(key)) : known.begin();
    if (found == known.end())
    {
        reject(key, fmt::format("{} is unknown; known: {}", word(key), fmt::join(known, ", ")));
    }
    return static_cast<int>(found - known.begin());
}

std::vector<double> Entries::numbers(const std::string& key, std::size_t count) const
{
    if (!isNumberList(at(key), count))
    {
        reject(key, fmt::format("must be a list of {} numbers in ( )", count));
    }
    return at(key);
}

std::array<double, 2> Entries::interval(const std::string& key) const
{
    const std::vector<double> ends = numbers(key, 2);
    if (ends[0] >= ends[1])
    {
        reject(key, "is empty; write (lowest highest)");
    }
    return {ends[0], ends[1]};
}

std::vector<std::string> Entries::words(const std::string& key) const
{
    const Json& list = at(key);
    if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string))
    {
        reject(key, "must be a list of quoted names in ( )");
    }
    return list;
}

Curve Entries::curve(const std::string& key) const
{
    const Json& value = at(key);
    if (value.is_number())
    {
        return {{0, number(key)}};
    }
    const auto isRow = [](const Json& row) { return isNumberList(row, 2); };
    if (!value.is_array() || value.empty() || !std::ranges::all_of(value, isRow))
    {
        reject(key, "must be a number or a table such as ((300 7) (1000 20))");
    }
    auto rows = value.get<Curve>();
    if (!std::ranges::is_sorted(rows, {}, [](const auto& row) { return row[0]; }))
    {
        reject(key, "must list its rows in rising order");
    }
    return rows;
}

void Entries::reject(const std::string& key, const std::string& cause) const
{
    const std::string path = prefix_ + key;
    const auto origin = document_->origins.find(path);
    fail("{}: {} {}", origin == document_->origins.end() ? document_->file : origin->second, path,
         cause);
}

} // namespace meltTrack
