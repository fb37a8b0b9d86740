// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Study.hpp"

#include "io/Error.hpp"
#include "study/CaseTexts.hpp"
#include "thermal/EntryNames.hpp"

#include <nlohmann/json.hpp>

#include <regex>

namespace meltTrack
{

namespace fs = std::filesystem;

namespace
{

constexpr std::uintmax_t largestInputInMegabytes = 2000;

// Results, and the dictionaries of the tools themselves, have no bearing on a solver.
bool isSolverInput(const std::string& file)
{
    constexpr std::array others{"constant/polyMesh", "constant/pinn/",       "system/pinnDict",
                                "system/sweepDict",  "system/calibrateDict", "0/Tpinn"};
    return !file.ends_with(".gp") && !file.ends_with('~') &&
           std::ranges::none_of(others, [&](const char* start) { return file.starts_with(start); });
}

std::vector<std::string> filesIn(const Path& caseFolder, const std::vector<std::string>& subfolders)
{
    std::vector<std::string> files;
    for (const std::string& subfolder : subfolders)
    {
        std::error_code missing;
        for (const auto& file : fs::recursive_directory_iterator(
                 caseFolder / subfolder, fs::directory_options::follow_directory_symlink, missing))
        {
            if (file.is_regular_file())
            {
                files.push_back(file.path().lexically_relative(caseFolder));
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string printOf(const Path& file)
{
    return fingerprint(readText(file, largestInputInMegabytes));
}

// Calls visit(source, key, file) for each file that a path is read from.
template <class Visit>
void forEachPathFile(const Entries& properties, const Visit& visit)
{
    for (const auto& source : properties.json()["sources"].items())
    {
        for (const char* key : {"file", "powerFile"})
        {
            if (const Json& path = source.value()["path"]; path.contains(key))
            {
                visit(source.key(), key, Path(path[key].get<std::string>()));
            }
        }
    }
}

// Without fields, a case's own mesh is only wasted space once it has run.
std::string meshingScript(const std::string& solver, bool keepsFields)
{
    return runScript({"blockMesh", solver}, keepsFields ? "" : "rm -r constant/polyMesh\n");
}

std::string outputControls(bool keepsFields)
{
    return fmt::format(R"(
// For a sweep.
startFrom startTime;
startTime 0;
{}functions
{{
    meltPool {{ type meltPool; libs (meltFunctionObjects); enabled yes; writeControl timeStep; writeInterval 1; }}
}}
)",
                       keepsFields ? "" : "writeControl none;\n");
}

} // namespace

StudyOptions StudyOptions::read(const Entries& dictionary, const CaseTemplate& original)
{
    StudyOptions options;
    options.sizesMeshes =
        dictionary.has("mesh")
            ? dictionary.choice("mesh", {"template", "sized"}) == 1
            : original.value(fmt::format("{}/{}", blocksPath, sizedMark)) == "yes";
    options.fineness = dictionary.numberOr("fineness", 1);
    if (options.fineness < 0.4 || options.fineness > 4 ||
        (dictionary.has("fineness") && !options.sizesMeshes))
    {
        dictionary.reject("fineness", "must lie between 0.4 and 4, and is for `mesh sized` only");
    }
    options.keepsFields = dictionary.flagOr("fields", false);
    if (dictionary.has("slurm"))
    {
        const Entries slurm = dictionary.section("slurm");
        slurm.allowOnly({"options"});
        options.sbatchOptions =
            slurm.has("options") ? slurm.words("options") : std::vector<std::string>{};
    }
    return options;
}

std::vector<std::string_view> StudyOptions::keysWith(std::vector<std::string_view> others)
{
    others.insert(others.end(), {"mesh", "fineness", "fields", "slurm"});
    return others;
}

SteadyPool Trial::pool(const Path& caseFolder) const
{
    SteadyPool found = readPool(caseFolder, beamEnd);
    found.bead = bead;
    return found;
}

Study::Study(const CaseTemplate& original, StudyOptions options)
    : original_(&original),
      options_(std::move(options)),
      solver_(original.value(fmt::format("{}/application", controlsPath)).value_or("")),
      inputs_(filesIn(original.folder(), {"0", "constant", "system"}))
{
    const Path& folder = original.folder();
    if (!std::regex_match(solver_, std::regex(R"(\w[\w.-]*)")))
    {
        fail("{}: application must name the solver", (folder / controlsPath).string());
    }
    if (solver_ == flowSolver && options_.sizesMeshes)
    {
        fail("{}: sized meshes are graded, and meltFlowFoam needs cubes; set `mesh template`",
             (folder / controlsPath).string());
    }
    std::string meshPrint;
    for (const std::string& file : inputs_)
    {
        if (file.starts_with("constant/polyMesh/points") ||
            file.starts_with("constant/polyMesh/boundary"))
        {
            meshPrint += printOf(folder / file);
            mesh_ = folder / "constant/polyMesh";
        }
    }
    std::erase_if(inputs_, std::not_fn(isSolverInput));
    forEachPathFile(original.properties(),
                    [&](const std::string&, const char*, const Path& file)
                    {
                        inputsPrint_ += printOf(file);
                        std::erase(inputs_, file.lexically_relative(folder));
                    });

    // Each job has its own print of the properties, in which comments do not count.
    for (const std::string& file : inputs_)
    {
        inputsPrint_ += file == propertiesPath ? "" : file + printOf(folder / file);
    }
    meshJob_ = {"mesh-" + fingerprint(inputsPrint_), [this](const Path& target)
                {
                    copyInputs(target, {"system/", "constant/"});
                    writeCase(target, {{"Allrun", runScript({"blockMesh"})}});
                }};
    inputsPrint_ += meshPrint;
}

void Study::copyInputs(const Path& folder, const std::vector<std::string>& subfolders) const
{
    for (const std::string& file : inputs_)
    {
        if (std::ranges::any_of(subfolders, [&](auto& start) { return file.starts_with(start); }))
        {
            fs::create_directories((folder / file).parent_path());
            fs::copy_file(original_->folder() / file, folder / file);
        }
    }
}

void Study::prepareMesh(Runner& runner) const
{
    if (needsMesh_ && mesh_.empty())
    {
        if (const std::string fault = runner.run({meshJob_}).front(); !fault.empty())
        {
            fail("the template has no mesh, and blockMesh failed: {}", fault);
        }
        mesh_ = runner.folderOf(meshJob_) / "constant/polyMesh";
    }
}

Trial Study::onOwnMesh(const Json& changes, const std::string& controls) const
{
    auto [files, properties] = original_->with(changes);
    files.try_emplace(controlsPath, original_->text(controlsPath)).first->second +=
        outputControls(options_.keepsFields) + controls;
    const bool hasOwnBlocks = files.contains(blocksPath);
    needsMesh_ = needsMesh_ || !hasOwnBlocks;
    files["Allrun"] =
        hasOwnBlocks ? meshingScript(solver_, options_.keepsFields) : runScript({solver_});
    std::string print = inputsPrint_ + properties.json().dump();
    for (const auto& [file, text] : files)
    {
        print += file == propertiesPath ? "" : file + text;
    }
    forEachPathFile(properties,
                    [&](const std::string& source, const char* key, const Path& file)
                    {
                        files[propertiesPath] +=
                            fmt::format("\nsources {{ {} {{ path {{ {} \"{}\"; }} }} }}\n", source,
                                        key, file.string());
                    });
    const auto write = [this, files, hasOwnBlocks](const Path& folder)
    {
        copyInputs(folder, {""});
        writeCase(folder, files);
        if (!hasOwnBlocks)
        {
            // Fields need their mesh even after the template's has changed.
            options_.keepsFields
                ? fs::copy(mesh_, folder / "constant/polyMesh", fs::copy_options::recursive)
                : fs::create_directory_symlink(mesh_, folder / "constant/polyMesh");
        }
    };
    const Source source = Process::read(properties).sources.front();
    return {{fingerprint(print), write}, source.duration, source.bead.value_or(Bead{})};
}

SizedTrack Study::sizedTrack(const Json& changes) const
{
    return {original_->with(changes).properties, original_->initialTemperature(changes)};
}

Trial Study::onSizedMesh(const Json& changes, const std::optional<Sizes>& pool) const
{
    for (const auto& change : changes.items())
    {
        const std::string& entry = change.key();
        if (entry != preheatEntry &&
            (!CaseTemplate::isInProperties(entry) || entry.find("/path/") != std::string::npos))
        {
            fail("{} has no effect on a sized mesh, which brings its own path, plate and times; "
                 "set `mesh template`",
                 entry);
        }
    }
    const auto [files, properties] = original_->with(changes);
    const double initialTemperature = original_->initialTemperature(changes);
    const Source first = SizedTrack(properties, initialTemperature).process().sources.front();
    const std::string& source = first.name;

    Json print{properties.json(), initialTemperature,   solver_,
               options_.fineness, options_.keepsFields, pool.value_or(Sizes{})};
    print[0]["sources"][source].erase("path");
    const auto write = [this, text = files.at(propertiesPath), properties, initialTemperature,
                        source, pool](const Path& folder)
    {
        const SizedTrack track(properties, initialTemperature);
        const TrackMesh mesh = track.mesh(pool ? *pool : track.roughPool(), options_.fineness);
        CaseTexts texts = sizedCaseTexts(mesh, initialTemperature, solver_);
        texts[controlsPath] += outputControls(options_.keepsFields);
        texts[propertiesPath] = fmt::format("{}\nsources {{ {} {{ path {{ {} }} }} }}\n", text,
                                            source, sizedPathText(mesh, track.start()[vertical]));
        texts["Allrun"] = meshingScript(solver_, options_.keepsFields);
        copyInputs(folder, {"constant/"});
        writeCase(folder, texts);
    };
    return {{fingerprint(print.dump()), write},
            std::numeric_limits<float>::max(),
            first.bead.value_or(Bead{})};
}

} // namespace meltTrack
