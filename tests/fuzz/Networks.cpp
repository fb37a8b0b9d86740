// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/Harness.hpp"
#include "pinnFoam/Model.hpp"
#include "study/Runner.hpp"
#include "thermal/Labels.hpp"

// A network's model, its labels, or a sweep's list of cases.
void meltTrack::readInput(std::string_view input)
{
    const Path file = saved("cases.json", input);
    if (input.starts_with('#'))
    {
        isAccepted([&] { LabelFile::read(file); });
    }
    else if (input.substr(0, 60).find("PINN") != std::string_view::npos)
    {
        isAccepted([&] { Model::load(file); });
    }
    else
    {
        isAccepted([] { listedCases("."); });
    }
}
