// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Curve.hpp"
#include "io/Json.hpp"

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace meltTrack
{

enum class Range
{
    any,
    positive,
    notNegative,
    fraction,
    kelvin
};

// Anything colder was surely meant in Celsius.
constexpr double lowestKelvin = 60;

// A view of nested settings whose errors name the file, line and key.
class Entries
{
public:
    // Maps a key path, such as sources/laser/power, to "file, line N".
    using Origins = std::map<std::string, std::string>;

    Entries(const Json& root, std::string file, Origins origins = {});

    const Json& json() const { return *node_; }
    bool has(const std::string& key) const;
    std::vector<std::string> keys() const;

    // Fails on any other key, so that a misspelt one is never ignored.
    void allowOnly(const std::vector<std::string_view>& known) const;

    Entries section(const std::string& key) const;
    double number(const std::string& key, Range range = Range::any) const;
    double numberOr(const std::string& key, double fallback, Range range = Range::any) const;
    int integerOr(const std::string& key, int fallback, int lowest, int highest) const;
    std::string word(const std::string& key) const;
    bool flagOr(const std::string& key, bool fallback) const;

    // The position of the entry's word among the known ones; 0 if there is no entry.
    int choice(const std::string& key, const std::vector<std::string_view>& known) const;

    std::vector<double> numbers(const std::string& key, std::size_t count) const;

    // (lowest highest), with the lowest below the highest.
    std::array<double, 2> interval(const std::string& key) const;

    std::vector<std::string> words(const std::string& key) const;

    // A lone number gives one row.
    Curve curve(const std::string& key) const;

    [[noreturn]] void reject(const std::string& key, const std::string& cause) const;

private:
    struct Document;

    const Json& at(const std::string& key) const;

    std::shared_ptr<const Document> document_;
    const Json* node_;
    std::string prefix_;
};

} // namespace meltTrack
