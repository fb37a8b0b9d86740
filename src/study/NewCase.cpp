// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/NewCase.hpp"

#include "io/Error.hpp"
#include "study/CaseTexts.hpp"
#include "study/Command.hpp"
#include "study/Study.hpp"
#include "thermal/EntryNames.hpp"

#include <nlohmann/json.hpp>

#include <iostream>
#include <regex>

namespace meltTrack
{

namespace fs = std::filesystem;

namespace
{

constexpr double usualAbsorptivity = 0.35;
constexpr double widestPowderBedSpot = 0.4e-3;
constexpr std::array<std::string_view, 2> processNames{"ded", "lpbf"};

// One track as the options give it.
class Recipe
{
public:
    explicit Recipe(const CommandLine& line)
        : line_(&line),
          power_(quantity("power", Quantity::power, "/power")),
          speed_(quantity("speed", Quantity::speed, "/speed")),
          radius_(quantity("spot", Quantity::length, "/radius", 0.5)),
          isPowderBed_(has("process") ? processNames[line.choice("process", processNames)] == "lpbf"
                                      : 2 * radius_ <= widestPowderBedSpot)
    {
        line.refuse(isPowderBed_ ? Names{"beadWidth", "beadHeight", "feedRate"} : Names{"layer"},
                    isPowderBed_ ? "needs -process ded" : "needs -process lpbf");
        if (!hasOwnAlloy() && !std::regex_match(alloy(), std::regex(R"([A-Za-z][\w.-]*)")))
        {
            fail("-alloy {} is neither a file nor a name in the library", alloy());
        }
    }

    const std::string& alloy() const { return line_->text("alloy"); }
    bool hasOwnAlloy() const { return fs::is_regular_file(alloy()); }

    double initialTemperature() const
    {
        return has("preheat") ? quantity("preheat", Quantity::temperature, preheatEntry) : 293.15;
    }

    std::string name() const
    {
        return fmt::format(
            "{}_{:g}W_{:g}mms_{:g}um",
            std::regex_replace(Path(alloy()).stem().string(), std::regex(R"(\W)"), "_"), power_,
            1e3 * speed_, 2e6 * radius_);
    }

    std::string properties(const std::string& ownAlloy, const std::string& path) const
    {
        return foamHeader("meltTrackProperties") +
               fmt::format(
                   R"(// SI units and kelvin. The mesh and the track's duration suit these settings; for others, run
// meltNewCase again, or meltSweep.

material
{{
    {}
}}

surface
{{
    h           {};
    emissivity  0.4;
    ambient     293.15;
}}
{}
sources
{{
    laser
    {{
        type            ellipsoid; // a Gaussian beam
        power           {:.10g};
        speed           {:.10g};
        radius          {:.10g}; // half the spot's D4sigma diameter
        absorptivity    {:.10g}; // of a flat surface
        depth           0; // a surface flux
{}{}
        path {{ {} }}
    }}
}}
)",
                   hasOwnAlloy() ? fmt::format("name        \"{}\";", ownAlloy)
                                 : fmt::format("name        {};", alloy()),
                   isPowderBed_ ? 10 : 40, powderText(), power_, speed_, radius_, absorptivity_,
                   keyholeText(), beadText(), path);
    }

    void complete(const Entries& material)
    {
        absorptivity_ = has("absorptivity")
                            ? line_->positive("absorptivity")
                            : material.numberOr("absorptivity", usualAbsorptivity, Range::fraction);
        if (!has("absorptivity") && !material.has("absorptivity"))
        {
            std::cout << "Warning: the alloy has no absorptivity, so it is taken as "
                      << absorptivity_ << '\n';
        }
        hasKeyhole_ = material.has("boilingPoint");
        if (!hasKeyhole_)
        {
            std::cout << "Warning: the alloy has no boilingPoint, so the track forms no keyhole\n";
        }
    }

    double layer() const
    {
        return has("layer") ? quantity("layer", Quantity::length, "powder/thickness") : 0;
    }

private:
    bool has(const std::string& option) const { return line_->has(option); }

    // `entry` is what the value, times a factor, becomes in the case.
    double quantity(const std::string& option, Quantity kind, const std::string& entry,
                    double factor = 1) const
    {
        const double value = factor * line_->positive(option, kind);
        inContext(fmt::format("-{} {}", option, line_->text(option)), [&]
                  { checkScale(entry.starts_with('/') ? "sources/laser" + entry : entry, value); });
        return value;
    }

    std::string powderText() const
    {
        return has("layer")
                   ? fmt::format(
                         "\npowder {{ thickness {:.12g}; packing 0.55; conductivity 0.3; }}\n",
                         layer())
                   : "";
    }

    std::string keyholeText() const
    {
        const Keyhole usual;
        return hasKeyhole_
                   ? fmt::format("\n        // Acts once the surface boils.\n        keyhole {{ "
                                 "penetration {}; trapping {}; spread {}; }}\n",
                                 usual.penetration, usual.trapping, usual.spread)
                   : "";
    }

    std::string beadText() const
    {
        std::string entries;
        for (const auto& [option, key, kind] : {std::tuple{"beadWidth", "width", Quantity::length},
                                                {"beadHeight", "height", Quantity::length},
                                                {"feedRate", "feedRate", Quantity::massFlow}})
        {
            if (has(option))
            {
                entries += fmt::format("{} {:.10g}; ", key,
                                       quantity(option, kind, fmt::format("/bead/{}", key)));
            }
        }
        if (!entries.empty() && !has("beadWidth") && !(has("beadHeight") && has("feedRate")))
        {
            entries += fmt::format("width {:.10g}; ", 2 * radius_);
        }
        return entries.empty() ? ""
                               : fmt::format("\n        bead {{ shape parabola; {}}}\n", entries);
    }

    const CommandLine* line_;
    double power_;
    double speed_;
    double radius_;
    bool isPowderBed_;
    double absorptivity_ = usualAbsorptivity;
    bool hasKeyhole_ = false;
};

void solveAndPrint(const Path& folder, double beamEnd)
{
    if (const CommandResult run = runCommand({"sh", fs::absolute(folder) / "Allrun"});
        !run.succeeded)
    {
        fail("{} failed:\n{}", (folder / "Allrun").string(), run.output);
    }
    const SteadyPool pool = readPool(folder, beamEnd);
    const bool isLarge = pool.sizes[1] > 1e-3;
    const double scale = isLarge ? 1e3 : 1e6;
    std::cout << fmt::format(
        "Simulated pool: length {0:.4g} {3}, width {1:.4g} {3}, depth {2:.4g} {3}\n",
        scale * pool.sizes[0], scale * pool.sizes[1], scale * pool.sizes[2], isLarge ? "mm" : "um");
    if (pool.verdict != Verdict::ok)
    {
        std::cout << fmt::format("Warning: the track {}. Its peak is {:.0f} K\n",
                                 meaningOf(pool.verdict), pool.peak);
    }
}

constexpr const char* lastPoolLines = R"(tail -n 1 postProcessing/meltPool/0/meltPool.dat |
    awk '{ printf "Pool at the end: length %.4g, width %.4g, depth %.4g mm\n", 1e3*$2, 1e3*$3, 1e3*$4 }'
)";

} // namespace

Path makeNewCase(Path folder, const CommandLine& line, const DictionaryReader& reader)
{
    Recipe recipe(line);
    folder = folder.empty() ? Path(recipe.name()) : folder;
    checkNewCase(folder);
    const auto read = [&]
    {
        return reader.properties(
            fs::absolute(folder),
            recipe.properties(fs::absolute(recipe.alloy()),
                              sizedPathText({.axes = {}, .duration = 1}, recipe.layer())));
    };
    recipe.complete(read().section("material"));
    const SizedTrack track(read(), recipe.initialTemperature());

    const int cuts = line.integerOr("refine", 1, 1, 8);
    const TrackMesh mesh = track.mesh(track.roughPool()).refined(cuts);
    CaseTexts texts = sizedCaseTexts(mesh, recipe.initialTemperature(), "meltTrackFoam");
    texts[propertiesPath] =
        recipe.properties("constant/alloy", sizedPathText(mesh, recipe.layer()));
    texts["Allrun"] = runScript({"blockMesh", "meltTrackFoam"}, lastPoolLines);
    texts["case.foam"] = "";
    if (recipe.hasOwnAlloy())
    {
        texts["constant/alloy"] = readText(recipe.alloy(), 10);
    }
    writeCase(folder, texts);
    std::cout << fmt::format("Wrote {}: {} cells from {:.3g} um, and {:.3g} mm of track\n",
                             folder.string(), mesh.cellCount(), 1e6 * mesh.cellSize,
                             1e3 * mesh.duration * track.process().sources.front().speed)
              << std::flush;
    if (line.has("run"))
    {
        solveAndPrint(folder, mesh.duration);
    }
    return folder;
}

} // namespace meltTrack
