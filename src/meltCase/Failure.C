// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltCase/Failure.H"

#include "UPstream.H"

#include <cstdlib>
#include <iostream>

namespace meltTrack
{

void exitWithError(const std::string& message)
{
    std::cout << std::flush;
    std::cerr << "\n--> FOAM FATAL ERROR:\n" << message << "\n\n" << std::flush;
    Foam::UPstream::exit(1);
    std::abort();
}

} // namespace meltTrack
