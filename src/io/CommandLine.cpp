// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/CommandLine.hpp"

#include "io/Error.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace meltTrack
{

namespace
{

double numberIn(const std::string& option, const std::string& text, Quantity kind = Quantity::plain)
{
    return inContext(fmt::format("-{} {}", option, text),
                     [&] { return parseQuantity(text, kind); });
}

} // namespace

const std::string& CommandLine::text(const std::string& option) const
{
    if (!has(option))
    {
        fail("-{} is missing; see -help", option);
    }
    return options.at(option);
}

Names CommandLine::list(const std::string& option) const
{
    std::string items = has(option) ? boost::trim_copy(text(option)) : "()";
    if ((items.starts_with('(') && !items.ends_with(')')) ||
        std::ranges::count(items, '"') % 2 != 0)
    {
        fail("-{} {}: a bracket or a quote is not closed", option, items);
    }
    std::istringstream stream(items.starts_with('(') ? items.substr(1, items.size() - 2) : items);
    Names names;
    for (std::string name; stream >> std::quoted(name);)
    {
        names.push_back(name);
    }
    if (has(option) && names.empty())
    {
        fail("-{} is empty; write a list such as '(a b)'", option);
    }
    return names;
}

std::map<std::size_t, std::vector<double>>
CommandLine::named(const std::string& option, const Names& known, std::size_t count) const
{
    const Names items = list(option);
    if (items.size() % (count + 1) != 0)
    {
        fail("-{} {}: each name must be followed by {} number(s)", option, text(option), count);
    }
    std::map<std::size_t, std::vector<double>> found;
    for (std::size_t i = 0; i < items.size(); i += count + 1)
    {
        const auto name = std::ranges::find_if(known, [&](const std::string& other)
                                               { return boost::iequals(other, items[i]); });
        if (name == known.end())
        {
            fail("-{}: {} is unknown; the model has {}", option, items[i], fmt::join(known, ", "));
        }
        const auto [entry, isNew] = found.try_emplace(name - known.begin(), count);
        if (!isNew)
        {
            fail("-{}: {} stands twice", option, items[i]);
        }
        std::ranges::transform(std::span(items).subspan(i + 1, count), entry->second.begin(),
                               [&](const std::string& item) { return numberIn(option, item); });
    }
    return found;
}

double CommandLine::positive(const std::string& option, Quantity kind) const
{
    const double value = numberIn(option, text(option), kind);
    if (value <= 0)
    {
        fail("-{} {}: must be above zero", option, text(option));
    }
    return value;
}

double CommandLine::numberOr(const std::string& option, double fallback, double lowest,
                             double highest) const
{
    const double value = has(option) ? numberIn(option, text(option)) : fallback;
    if (has(option) && (value < lowest || value > highest))
    {
        fail("-{} {}: must lie between {} and {}", option, text(option), lowest, highest);
    }
    return value;
}

int CommandLine::integerOr(const std::string& option, int fallback, int lowest, int highest) const
{
    const double value = numberOr(option, fallback, lowest, highest);
    if (value != std::floor(value))
    {
        fail("-{} {}: must be a whole number", option, text(option));
    }
    return static_cast<int>(value);
}

int CommandLine::choice(const std::string& option, std::span<const std::string_view> known) const
{
    const auto found =
        std::ranges::find_if(known, [&](std::string_view word)
                             { return !has(option) || boost::iequals(word, text(option)); });
    if (found == known.end())
    {
        fail("-{} {}: is unknown; known: {}", option, text(option), fmt::join(known, ", "));
    }
    return static_cast<int>(found - known.begin());
}

void CommandLine::refuse(const Names& unusable, std::string_view reason) const
{
    for (const std::string& option : unusable)
    {
        if (has(option))
        {
            fail("-{} {}", option, reason);
        }
    }
}

Path CommandLine::output(const std::string& option) const
{
    std::vector<Path> taken = files;
    for (const std::string other : {"simulated", "test", "columns", "save", "output", "plot"})
    {
        if (other != option && has(other))
        {
            taken.emplace_back(text(other));
            if (text(other) == text(option))
            {
                fail("-{} and -{} name the same file", option, other);
            }
        }
    }
    checkOutput(text(option), taken);
    return text(option);
}

} // namespace meltTrack
