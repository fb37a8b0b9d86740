// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

using namespace meltTrack;

namespace
{

struct Mistake
{
    const char* name;
    const char* file;
    const char* pattern;
    const char* replacement;
    const char* message;
};

constexpr std::array mistakes{
    Mistake{"MisspeltKey", propertiesFile, "absorptivity", "absorbtivity",
            "meltTrackProperties, line 24: sources/laser/absorbtivity is an unknown key"},
    Mistake{"MisspeltMaterialKey", propertiesFile, "latentHeat", "latentheat",
            "material/latentheat is an unknown key"},
    Mistake{"UnknownMaterial", propertiesFile, "Ti6Al4V", "Ti64",
            "Ti64 is an unknown material; known: "},
    Mistake{"UnknownShape", propertiesFile, "gaussian", "gauss", "type gauss is unknown"},
    Mistake{"NegativePower", propertiesFile, "1500", "-1500",
            "sources/laser/power must not be negative"},
    Mistake{"MissingKey", propertiesFile, "speed +10e-3;", "", "sources/laser/speed is missing"},
    Mistake{"MissingSemicolon", propertiesFile, "1500;", "1500", "power must have one value"},
    Mistake{"DecimalComma", propertiesFile, "0\\.3;", "0,3;", "absorptivity holds a comma"},
    Mistake{"Overflow", propertiesFile, "1500;", "1e999;", "meltTrackProperties"},
    Mistake{"Kilojoules", propertiesFile, "latentHeat +0", "latentHeat 286", "its unit is J/kg"},
    Mistake{"Percentage", propertiesFile, "0\\.3;", "30;", "must lie between 0 and 1"},
    Mistake{"PathInMillimetres", propertiesFile, "\\(5e-3 0 0", "(5 0 0", "never touches the mesh"},
    Mistake{"PathAboveTheMesh", propertiesFile, "\\(5e-3 0 0", "(5e-3 0 0.1",
            "never touches the mesh"},
    Mistake{"PathWithinACell", propertiesFile, "\\(5e-3 0 0", "(5e-3 0 -1e-4",
            "not a plane of the mesh"},
    Mistake{"PathBesideTheSymmetryPlane", propertiesFile, "\\(5e-3 0 0", "(5e-3 1e-3 0",
            "symmetry plane y = 0"},
    Mistake{"TallBead", propertiesFile, "height +0.5e-3", "height 2e-3",
            "the bead is taller than the mesh"},
    Mistake{"UnknownBead", propertiesFile, "shape +box", "shape round",
            "round is unknown; known: box, parabola"},
    Mistake{"FeedInGrams", propertiesFile, "height +0.5e-3", "feedRate 8", "its unit is kg/s"},
    Mistake{"OverdeterminedBead", propertiesFile, "shape +box;", "feedRate 1e-4;",
            "not both a width and a height"},
    Mistake{"FloatingLayer", propertiesFile, "duration +2;",
            "duration 0.1; layers { count 2; height 1e-3; }", "that layer would float"},
    Mistake{"WallAboveTheMesh", propertiesFile, "duration +2;", "duration 0.1; layers { count 3; }",
            "taller than the mesh"},
    Mistake{"MisspeltLayerKey", propertiesFile, "duration +2;",
            "duration 2; layers { count 2; dwel 1; }", "dwel is an unknown key"},
    Mistake{"BeadInPowder", propertiesFile, "\nsources",
            "\npowder { thickness 5e-4; packing 0.6; conductivity 1; } sources",
            "cannot be laid in a case with powder"},
    Mistake{"MisspeltSwitch", propertiesFile, "\nsources", "\nskipping of; sources",
            "skipping of is unknown"},
    Mistake{"InterpassInCelsius", propertiesFile, "\nsources", "\ninterpassTemperature 50; sources",
            "is in kelvin"},
    Mistake{"CutInMillimetres", controlDict, "Func meltPool", "Func crossSection(x=10)",
            "x must lie in the mesh"},
    Mistake{"UnsupportedPatch", "0/T", "type zeroGradient;",
            "type fixedGradient; gradient uniform 1;",
            "patch bottom: the type fixedGradient is not supported"},
    Mistake{"MisspeltPatchKey", "0/T", "type exposed;", "type exposed; emisivity 1;",
            "emisivity is an unknown key"},
    Mistake{"Celsius", "0/T", "293.15", "20", "temperatures are in kelvin"},
    Mistake{"MisspeltFunctionKey", controlDict, "Func meltPool", "Func meltPool(feild=T)",
            "feild is an unknown key"},
    Mistake{"MissingField", controlDict, "Func meltPool", "Func meltPool(Tx)",
            "there is no field Tx"},
    Mistake{"SkewedMesh", blockMeshDict, "\\(0 0 \\$bottom", "(1e-3 0 $$bottom",
            "the mesh is not supported"},
};

class BadInput : public testing::TestWithParam<Mistake>
{
};

} // namespace

TEST_P(BadInput, IsRefusedByName)
{
    const SmallTrack track;
    track.edit(GetParam().file, GetParam().pattern, GetParam().replacement);
    track.mustRun("blockMesh");
    track.expectRefusal("meltTrackFoam", GetParam().message);
    EXPECT_FALSE(track.has("0.2"));
}

INSTANTIATE_TEST_SUITE_P(Solver, BadInput, testing::ValuesIn(mistakes),
                         [](const auto& test) { return test.param.name; });

TEST(BadMesh, IsRefusedWhenMissingOrTurned)
{
    const SmallTrack track;
    track.expectRefusal("meltTrackFoam", "run blockMesh first");
    track.mustRun("blockMesh && transformPoints -rotate-z 10");
    track.expectRefusal("meltTrackFoam", "the mesh is not supported");
}

TEST(BadInputOnASolvedCase, LeavesItsResultsInPlace)
{
    const SmallTrack track;
    track.mustRun("blockMesh && meltTrackFoam");
    track.set(propertiesFile, "power", "-1");
    track.expectRefusal("meltTrackFoam -overwrite", "power");
    EXPECT_TRUE(track.has("0.6/T"));
}
