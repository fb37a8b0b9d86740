// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/CaseTemplate.hpp"

#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "thermal/EntryNames.hpp"
#include "thermal/Process.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace meltTrack
{

namespace
{

constexpr std::uintmax_t largestDictionaryInMegabytes = 10;

struct Address
{
    explicit Address(const std::string& entry) : file(propertiesPath), keyPath(entry)
    {
        if (entry == preheatEntry)
        {
            file = "0/T";
            keyPath = "internalField";
        }
        else if (entry.starts_with("system/") || entry.starts_with("constant/") ||
                 entry.starts_with("0/"))
        {
            const std::size_t end = std::min(entry.find('/', entry.find('/') + 1), entry.size());
            file = entry.substr(0, end);
            keyPath = entry.substr(std::min(end + 1, entry.size()));
        }
    }

    std::string key() const { return keyPath.substr(keyPath.rfind('/') + 1); }

    std::string file;
    std::string keyPath;
};

// A word from a user's table must not be able to end its entry, or to be a directive.
std::string asText(const std::string& entry, const Json& value)
{
    if (value.is_number())
    {
        checkScale(entry, value);
        return fmt::format("{}{:.12g}", entry == preheatEntry ? "uniform " : "",
                           value.get<double>());
    }
    static const std::regex plainWord(R"([A-Za-z][\w.-]{0,99})");
    if (!value.is_string() || !std::regex_match(value.get<std::string>(), plainWord))
    {
        fail("{} must be a number or one word, but is {:.60}", entry,
             value.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return value;
}

// OpenFOAM merges a dictionary into an earlier one of its name.
std::string mergingText(const std::string& keyPath, const std::string& value)
{
    const std::size_t slash = keyPath.find('/');
    return slash == std::string::npos ? fmt::format("{} {};", keyPath, value)
                                      : fmt::format("{} {{ {} }}", keyPath.substr(0, slash),
                                                    mergingText(keyPath.substr(slash + 1), value));
}

} // namespace

void checkScale(const std::string& entry, double value)
{
    struct Limit
    {
        std::string_view ending;
        double lowest;
        double highest;
        const char* unit;
    };
    constexpr std::array<Limit, 8> limits{{{"/radius", 1e-6, 0.02, "m"},
                                           {"/speed", 1e-5, 50, "m/s"},
                                           {"/power", 0.5, 1e5, "W"},
                                           {"/depth", 0, 0.05, "m"},
                                           {"powder/thickness", 1e-6, 5e-3, "m"},
                                           {"/bead/width", 1e-5, 0.1, "m"},
                                           {"/bead/height", 1e-6, 0.05, "m"},
                                           {"initialTemperature", lowestKelvin, 5000, "K"}}};
    for (const auto& [ending, lowest, highest, unit] : limits)
    {
        // Zero is the same in any unit but of temperature, and each entry's own rule decides on it.
        if (entry.ends_with(ending) &&
            CaseTemplate::isInProperties(entry) != (entry == preheatEntry) &&
            (value != 0 || entry == preheatEntry) && (value < lowest || value > highest))
        {
            fail("{0} would be {1:g} {2}, and must lie between {3:g} and {4:g} {2}. Is its unit or "
                 "scale right?",
                 entry, value, unit, lowest, highest);
        }
    }
}

CaseTemplate::CaseTemplate(Path folder, DictionaryReader reader)
    : folder_(std::move(folder)),
      reader_(std::move(reader)),
      properties_(reader_.properties(folder_, text(propertiesPath)))
{
    if (Process::read(properties_).sources.empty())
    {
        properties_.reject("sources", "is empty, so there is no track");
    }
}

std::string CaseTemplate::text(const std::string& file) const
{
    return readText(folder_ / file, largestDictionaryInMegabytes);
}

bool CaseTemplate::isInProperties(const std::string& entry)
{
    return Address(entry).file == propertiesPath;
}

std::optional<std::string> CaseTemplate::value(const std::string& entry) const
{
    const Address address(entry);
    if (address.file == propertiesPath && properties_.json().contains(pointerTo(address.keyPath)))
    {
        const Json& given = properties_.json()[pointerTo(address.keyPath)];
        return given.is_object() ? "{}" : given.dump();
    }
    if (!std::filesystem::is_regular_file(folder_ / address.file))
    {
        return std::nullopt;
    }
    const auto found = reader_.lookUp(folder_ / address.file, text(address.file), address.keyPath);
    return found ? std::optional(boost::erase_first_copy(*found, "uniform ")) : found;
}

std::string CaseTemplate::checkedEntry(const std::string& entry) const
{
    static const std::regex keyPath(R"([\w.-]{1,99}(/[\w.-]{1,99}){0,9})");
    const std::set<std::string> known = numberEntries(properties_.json());
    const std::string given = isInProperties(entry) ? Address(entry).keyPath : entry;
    const auto alike = std::ranges::find_if(known, [&](const std::string& name)
                                            { return boost::iequals(name, given); });
    const std::string spelled = alike == known.end() || known.contains(given) ? given : *alike;

    // An optional key need not be written; the process refuses one that it does not know.
    const std::size_t slash = spelled.rfind('/');
    const bool mayBeOptional = isInProperties(spelled) && slash != std::string::npos &&
                               value(spelled.substr(0, slash)) == "{}";
    if (!std::regex_match(spelled, keyPath) || spelled.find("..") != std::string::npos ||
        (!known.contains(spelled) && value(spelled).value_or(mayBeOptional ? "" : "{}") == "{}"))
    {
        fail("the case has no entry {}. Its numbers are {}, and those in other files, such as "
             "system/blockMeshDict/cellSize",
             entry, fmt::join(known, ", "));
    }
    checkNotOverridden(spelled);
    return spelled;
}

void CaseTemplate::checkNotOverridden(const std::string& entry) const
{
    const Json::json_pointer pointer = pointerTo(entry);
    const bool isOfArc = entry.ends_with("/arc/current") || entry.ends_with("/arc/voltage");
    const Json::json_pointer owner =
        (isOfArc ? pointer.parent_pointer() : pointer).parent_pointer();
    if (!(entry.ends_with("/power") || entry.ends_with("/speed") || isOfArc) ||
        !properties_.json().contains(owner / "path" / "file"))
    {
        return;
    }
    // Which of the two a file holds depends on its format, and in G-code on the file itself.
    const auto totals = [&](double factor)
    {
        Json changed = properties_.json();
        changed[pointer] = factor * changed.value(pointer, 1.0);
        std::array<double, 2> sums{};
        for (const Source& source : Process::read({changed, propertiesPath}).sources)
        {
            source.forEachStroke(0, source.duration,
                                 [&](const Stroke& stroke)
                                 {
                                     sums[0] += stroke.endTime;
                                     sums[1] += stroke.power(stroke.startTime);
                                 });
        }
        return sums;
    };
    if (totals(1) == totals(0.5))
    {
        fail("{} cannot be varied, because the path's file overrides it", entry);
    }
}

// In place, so that variables and #eval that refer to the entry follow it. A trial value shows
// which of the places where its key stands is the entry.
CaseTemplate::Place CaseTemplate::placeOf(const std::string& entry) const
{
    if (const auto found = places_.find(entry); found != places_.end())
    {
        return found->second;
    }
    const Address address(entry);
    const std::string whole = text(address.file);
    const std::string key = address.key();
    const std::string trial = "7654321";
    for (std::size_t at = whole.find(key); at != std::string::npos; at = whole.find(key, at + 1))
    {
        const std::size_t start = whole.find_first_not_of(" \t\r\n", at + key.size());
        const std::size_t end = whole.find(';', start);
        if (end == std::string::npos || start == at + key.size())
        {
            continue;
        }
        try
        {
            if (reader_.lookUp(folder_ / address.file,
                               std::string(whole).replace(start, end - start, trial),
                               address.keyPath) == trial)
            {
                return places_[entry] = {start, end - start};
            }
        }
        catch (const Error&)
        {
            continue; // the key stood in a comment
        }
    }
    return places_[entry] = {whole.size(), 0};
}

CaseTemplate::Variant CaseTemplate::with(const Json& changes) const
{
    std::multimap<std::size_t, std::string, std::greater<>> fromTheEnd;
    for (const auto& change : changes.items())
    {
        fromTheEnd.emplace(placeOf(change.key()).start, change.key());
    }
    CaseTexts files{{propertiesPath, text(propertiesPath)}};
    for (const auto& [start, entry] : fromTheEnd)
    {
        const Address address(entry);
        const std::string value = asText(entry, changes[entry]);
        std::string& whole = files.try_emplace(address.file, text(address.file)).first->second;
        const std::size_t length = placeOf(entry).length;
        whole.replace(start, length,
                      length > 0 ? value
                                 : fmt::format("\n{}\n", mergingText(address.keyPath, value)));
    }
    const Entries properties = reader_.properties(folder_, files[propertiesPath]);
    Process::read(properties);
    return {files, properties};
}

double CaseTemplate::initialTemperature(const Json& changes) const
{
    const std::optional<double> kelvin = changes.contains(preheatEntry)
                                             ? parseNumber(changes[preheatEntry].dump())
                                             : parseNumber(value(preheatEntry).value_or(""));
    if (!kelvin)
    {
        fail("{}: internalField must be uniform, for a mesh to be sized",
             (folder_ / "0/T").string());
    }
    checkScale(preheatEntry, *kelvin);
    return *kelvin;
}

} // namespace meltTrack
