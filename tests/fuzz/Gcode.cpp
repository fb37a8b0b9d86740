// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/PathCheck.hpp"

void meltTrack::readInput(std::string_view input)
{
    Json path{{"format", "gcode"}, {"file", saved("part.gcode", input)}};
    if (input.size() % 4 != 0)
    {
        path.update({{"dwellUnit", 1e-3}, {"rapidSpeed", 0.1}});
    }
    checkPath(path);
}
