// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/PathCheck.hpp"

void meltTrack::readInput(std::string_view input)
{
    const Path file = saved("path", takePart(input));
    if (!input.empty())
    {
        checkPath(
            {{"format", "laserbeamFoam"}, {"file", file}, {"powerFile", saved("power", input)}});
        return;
    }
    for (const char* format : {"additiveFoam", "threeDThesis", "adamantine"})
    {
        checkPath({{"format", format}, {"file", file}});
    }
}
