// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"
#include "io/Units.hpp"

#include <map>
#include <span>

namespace meltTrack
{

using Names = std::vector<std::string>;

// A tool's arguments and options as they were typed. Errors name the option.
struct CommandLine
{
    // From OpenFOAM's argList.
    template <class ArgList>
    static CommandLine of(const ArgList& args)
    {
        CommandLine line;
        for (int i = 1; i < args.size(); ++i)
        {
            line.files.emplace_back(args[i].c_str());
        }
        for (const auto& key : args.options().toc())
        {
            line.options[key] = args.options()[key];
        }
        return line;
    }

    bool has(const std::string& option) const { return options.contains(option); }
    const std::string& text(const std::string& option) const;
    std::string textOr(const std::string& option, const std::string& fallback) const
    {
        return has(option) ? text(option) : fallback;
    }

    // The items of a list such as (a "b c"); none if the option is absent.
    Names list(const std::string& option) const;

    // Items that are each one of the `known` names and then `count` numbers, by that name's place.
    std::map<std::size_t, std::vector<double>> named(const std::string& option, const Names& known,
                                                     std::size_t count) const;

    double positive(const std::string& option, Quantity kind = Quantity::plain) const;
    double numberOr(const std::string& option, double fallback, double lowest,
                    double highest) const;
    int integerOr(const std::string& option, int fallback, int lowest, int highest) const;

    // The place of the option's word among the known ones; 0 if it is absent.
    int choice(const std::string& option, std::span<const std::string_view> known) const;

    // Fails if any of these is given, since it would be ignored.
    void refuse(const Names& unusable, std::string_view reason) const;

    // The file that an option names for writing. It must not be one that is read.
    Path output(const std::string& option) const;

    std::vector<Path> files;
    std::map<std::string, std::string> options;
};

// An option for a tool's help. One without a value is a switch.
struct OptionHelp
{
    const char* name;
    const char* value;
    const char* meaning;
};

// Declares options to OpenFOAM's argList.
template <class ArgList>
void addOptions(const std::vector<OptionHelp>& options)
{
    for (const auto& [name, value, meaning] : options)
    {
        *value == '\0' ? ArgList::addBoolOption(name, meaning)
                       : ArgList::addOption(name, value, meaning);
    }
}

} // namespace meltTrack
