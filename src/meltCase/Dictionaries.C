// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Dictionaries.H"

#include "io/Error.hpp"
#include "io/Lines.hpp"
#include "io/UntrappedOverflow.hpp"

#include "StringStream.H"
#include "stringOps.H"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <set>

namespace meltTrack
{

namespace
{

std::string dictionaryText(const Path& file)
{
    constexpr std::uintmax_t largestInMegabytes = 10;
    return readLines(file, mostTableRows, largestInMegabytes);
}

// Reads tokens up to a closing bracket or their end.
Json readValues(const Foam::tokenList& tokens, Foam::label& next, const std::string& where,
                int depth)
{
    constexpr int deepest = 8;
    Json values = Json::array();
    while (next < tokens.size() && !tokens[next].isPunctuation(Foam::token::END_LIST))
    {
        const Foam::token& token = tokens[next++];
        const bool listFollows =
            next < tokens.size() && tokens[next].isPunctuation(Foam::token::BEGIN_LIST);
        if (token.isLabel() && listFollows)
        {
            continue; // the length that OpenFOAM writes before a list
        }
        if (token.isNumber())
        {
            values.push_back(static_cast<double>(token.number()));
        }
        else if (token.isQuotedString())
        {
            // OpenFOAM would take a leading dot for the current folder, which -case does not
            // change.
            const std::string& text = token.stringToken();
            values.push_back(text.starts_with('.') ? Foam::stringOps::expand(" " + text).substr(1)
                                                   : std::string(Foam::stringOps::expand(text)));
        }
        else if (token.isStringType())
        {
            values.push_back(static_cast<const std::string&>(token.stringToken()));
        }
        else if (token.isPunctuation(Foam::token::BEGIN_LIST) && depth < deepest)
        {
            values.push_back(readValues(tokens, next, where, depth + 1));
            ++next;
        }
        else if (token.isPunctuation(Foam::token::COMMA))
        {
            fail("{} holds a comma; write decimal points, and blanks between values", where);
        }
        else
        {
            fail("{} holds something that is no number, word or list; put paths in quotes", where);
        }
    }
    return values;
}

// An entry knows the file that it came from, which may be an included one.
std::string originOf(const Foam::entry& entry, const std::string& path)
{
    std::string file = entry.name();
    const std::size_t keys = std::ranges::count(path, '/') + 1;
    for (std::size_t i = 0; i < keys && !std::filesystem::is_regular_file(file); ++i)
    {
        file.erase(std::min(file.rfind('/'), file.size()));
    }
    return entry.startLineNumber() > 0 ? fmt::format("{}, line {}", file, entry.startLineNumber())
                                       : file;
}

// OpenFOAM takes the slash in a column such as "v (mm/s)" for a step into a sub-dictionary.
Json withWholeNames(const Json& columns, const std::string& start = "")
{
    Json whole = Json::object();
    for (const auto& column : columns.items())
    {
        const Json& given = column.value();
        if (given.is_object() && !given.empty() && std::ranges::all_of(given, &Json::is_object))
        {
            whole.update(withWholeNames(given, fmt::format("{}{}/", start, column.key())));
        }
        else
        {
            whole[start + column.key()] = given;
        }
    }
    return whole;
}

Json toJson(const Foam::dictionary& dictionary, const std::string& prefix,
            Entries::Origins& origins)
{
    Json object = Json::object();
    for (const Foam::entry& entry : dictionary)
    {
        const std::string& key = entry.keyword();
        if (key.starts_with('_'))
        {
            continue;
        }
        const std::string path = prefix + key;
        origins[path] = originOf(entry, path);
        if (entry.isDict())
        {
            const Json section = toJson(entry.dict(), path + "/", origins);
            object[key] = key == "columns" ? withWholeNames(section) : section;
            continue;
        }
        const std::string where = fmt::format("{}: {}", origins[path], path);
        Foam::label next = 0;
        const Json values = readValues(entry.stream(), next, where, 0);
        if (values.size() != 1 || next < entry.stream().size())
        {
            fail("{} must have one value, in SI units, and end with a semicolon, but has {:.100}",
                 where, values.dump(-1, ' ', false, Json::error_handler_t::replace));
        }
        object[key] = values.front();
    }
    return object;
}

// A name with a slash is a file. Otherwise the case's own materials come first.
Path findMaterial(const Path& caseFolder, const Entries& material)
{
    const std::string name = material.word("name");
    if (name.find('/') != std::string::npos)
    {
        return caseFolder / name;
    }
    std::set<std::string> known;
    for (const Path& folder : {caseFolder / "constant" / "materials",
                               Path(Foam::getEnv("MELTTRACK_DIR").c_str()) / "etc" / "materials"})
    {
        std::error_code missing;
        for (const auto& file : std::filesystem::directory_iterator(folder, missing))
        {
            if (file.path().filename() == name)
            {
                return file.path();
            }
            known.insert(file.path().filename());
        }
    }
    material.reject("name", known.empty()
                                ? "cannot be looked up; source etc/bashrc to find the library"
                                : fmt::format("{} is an unknown material; known: {}", name,
                                              fmt::join(known, ", ")));
}

// Files are named from the case, or from its constant folder as other solvers do.
void locate(Json& section, const char* key, const Path& folder)
{
    if (const Json::json_pointer entry(key); section.contains(entry) && section[entry].is_string())
    {
        const Path name = section[entry].get<std::string>();
        const Path inConstant = folder / "constant" / name;
        const bool isInConstant =
            !std::filesystem::exists(folder / name) && std::filesystem::exists(inConstant);
        section[entry] = (isInConstant ? inConstant : folder / name).string();
    }
}

// OpenFOAM's reader recurses as deep as the braces go, and each new key is compared with all its
// siblings.
void checkShape(const Path& file, const std::string& text)
{
    constexpr int deepest = 100;
    constexpr int mostEntries = 10'000;
    int depth = 0;
    int entries = 0;
    for (const char letter : text)
    {
        depth += static_cast<int>(letter == '{') - static_cast<int>(letter == '}' && depth > 0);
        entries += letter == ';' || letter == '{' ? 1 : 0;
        if (depth > deepest || entries > mostEntries)
        {
            fail("{}: is past the limit of {} levels or {} entries", file.string(), deepest,
                 mostEntries);
        }
    }
}

Foam::dictionary parseDictionary(const Path& file, const std::string& text)
{
    checkShape(file, text);
    const UntrappedOverflow whileReading;
    Foam::IStringStream stream(text);
    stream.name() = file.string();
    stream.lineNumber(1);
    return {stream};
}

// A material's entries over those of the file that it names, which may name another in turn.
Json completed(const Path& folder, const Entries& material, const std::string& key,
               Entries::Origins& origins, int depth = 0)
{
    if (!material.has("name"))
    {
        return material.json();
    }
    constexpr int deepest = 4;
    if (depth == deepest)
    {
        material.reject("name", "leads back to the same file");
    }
    const Path file = findMaterial(folder, material);
    Entries::Origins own;
    const Json stored{{key, toJson(readDictionary(file), key + "/", own)}};
    const Entries named = Entries(stored, file.string(), own).section(key);
    origins.merge(own);
    Json whole = completed(folder, named, key, origins, depth + 1);
    whole.update(material.json());
    return whole;
}

Entries parseProperties(const Path& folder, const std::string& text)
{
    const Path file = folder / "constant" / "meltTrackProperties";
    Entries::Origins origins;
    Json root = toJson(parseDictionary(file, text), "", origins);
    Entries(root, file.string(), origins).section("material");
    for (const std::string key : {"material", "feedstock"})
    {
        if (root.contains(key))
        {
            root[key] =
                completed(folder, Entries(root, file.string(), origins).section(key), key, origins);
        }
    }
    if (root.contains("sources"))
    {
        for (Json& source : root["sources"])
        {
            locate(source, "/path/file", folder);
            locate(source, "/path/powerFile", folder);
        }
    }
    locate(root, "/powder/particles/file", folder);
    return {root, file.string(), origins};
}

std::optional<std::string> lookUp(const Path& file, const std::string& text,
                                  const std::string& keyPath)
{
    const auto setThrowing = [](bool throws)
    {
        Foam::FatalError.throwing(throws);
        Foam::FatalIOError.throwing(throws);
    };
    Foam::dictionary dictionary;
    try
    {
        setThrowing(true);
        dictionary = parseDictionary(file, text);
        setThrowing(false);
    }
    catch (const Foam::error& fault)
    {
        setThrowing(false);
        fail("{}: {}", file.string(), fault.message().c_str());
    }
    const Foam::entry* entry =
        dictionary.findScoped(Foam::word(keyPath, false), Foam::keyType::LITERAL);
    if (entry == nullptr)
    {
        return std::nullopt;
    }
    return entry->isDict() ? "{}" : entry->stream().toString();
}

} // namespace

Path caseFolder(const Foam::Time& runTime)
{
    return runTime.globalPath().c_str();
}

Foam::dictionary readDictionary(const Path& file)
{
    return parseDictionary(file, dictionaryText(file));
}

Entries toEntries(const Foam::dictionary& dictionary, const std::vector<std::string>& ignored)
{
    Foam::dictionary kept(dictionary);
    for (const std::string& key : ignored)
    {
        kept.remove(key);
    }
    Entries::Origins origins;
    const Json root = toJson(kept, "", origins);
    return {root, dictionary.name(), origins};
}

bool writesByTime(const Foam::Time& runTime)
{
    const auto control = Foam::Time::writeControlNames.getOrDefault(
        "writeControl", runTime.controlDict(), Foam::Time::wcTimeStep);
    return control == Foam::Time::wcRunTime || control == Foam::Time::wcAdjustableRunTime;
}

Path propertiesFile(const Foam::Time& runTime)
{
    return caseFolder(runTime) / "constant" / "meltTrackProperties";
}

Entries readProperties(const Foam::Time& runTime)
{
    return parseProperties(caseFolder(runTime), dictionaryText(propertiesFile(runTime)));
}

DictionaryReader dictionaryReader()
{
    return {lookUp, parseProperties};
}

} // namespace meltTrack
