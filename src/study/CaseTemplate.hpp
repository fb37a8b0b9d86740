// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "study/DictionaryReader.hpp"

#include <map>
#include <optional>

namespace meltTrack
{

constexpr const char* propertiesPath = "constant/meltTrackProperties";
constexpr const char* controlsPath = "system/controlDict";
constexpr const char* blocksPath = "system/blockMeshDict";

// Files by their path within a case.
using CaseTexts = std::map<std::string, std::string>;

// Fails on a value that can only be in the wrong unit, such as a beam 50 m wide.
void checkScale(const std::string& entry, double value);

// A case of which copies are made with other values. An entry is a key path in meltTrackProperties,
// or `initialTemperature`, or a file and a key path in it, such as system/blockMeshDict/cellSize.
class CaseTemplate
{
public:
    struct Variant
    {
        CaseTexts changedFiles;
        Entries properties;
    };

    CaseTemplate(Path folder, DictionaryReader reader);

    const Path& folder() const { return folder_; }
    const Entries& properties() const { return properties_; }
    std::string text(const std::string& file) const;

    // As the case has it; nothing if it is not written.
    std::optional<std::string> value(const std::string& entry) const;

    // Gives the entry as the case spells it. Fails if it does not exist, or if a path file
    // overrides it.
    std::string checkedEntry(const std::string& entry) const;

    static bool isInProperties(const std::string& entry);

    // `changes` maps checked entries to numbers or words. Fails unless they make a valid process.
    Variant with(const Json& changes) const;

    // That of 0/T, which must be uniform, unless the changes have their own.
    double initialTemperature(const Json& changes) const;

private:
    // Where an entry's value stands in its file's text. Without a length it is not written there.
    struct Place
    {
        std::size_t start = 0;
        std::size_t length = 0;
    };

    Place placeOf(const std::string& entry) const;
    void checkNotOverridden(const std::string& entry) const;

    Path folder_;
    DictionaryReader reader_;
    Entries properties_;
    mutable std::map<std::string, Place> places_;
};

} // namespace meltTrack
