// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <exception>
#include <string>

namespace meltTrack
{

[[noreturn]] void exitWithError(const std::string& message);

// Runs an action, and ends the program on an error. OpenFOAM would turn a function object's error
// into a warning, and exit with 0.
template <class Action>
decltype(auto) orExit(const Action& action)
{
    try
    {
        return action();
    }
    catch (const std::exception& fault)
    {
        exitWithError(fault.what());
    }
}

} // namespace meltTrack
