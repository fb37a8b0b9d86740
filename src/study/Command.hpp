// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string>
#include <vector>

namespace meltTrack
{

struct CommandResult
{
    bool succeeded;
    std::string output; // errors included
};

// Runs a program from PATH without a shell, so that its arguments stay text.
CommandResult runCommand(std::vector<std::string> arguments);

} // namespace meltTrack
