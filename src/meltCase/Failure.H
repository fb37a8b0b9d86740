// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "UPstream.H"

#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>

namespace meltTrack
{

[[noreturn]] inline void exitWithError(const std::string& message)
{
    std::cout << std::flush;
    std::cerr << "\n--> FOAM FATAL ERROR:\n" << message << "\n\n" << std::flush;
    Foam::UPstream::exit(1);
    std::abort();
}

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
