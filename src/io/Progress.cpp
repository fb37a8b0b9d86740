// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Progress.hpp"

#include <fmt/format.h>

#include <iostream>

namespace meltTrack
{

double Progress::elapsedSeconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::update(double fractionDone, const std::string& detail)
{
    constexpr double secondsBetweenLines = 5;
    const std::scoped_lock lock(mutex_);
    const double elapsed = elapsedSeconds();
    if (elapsed - lastReport_ < secondsBetweenLines || fractionDone <= 0)
    {
        return;
    }
    lastReport_ = elapsed;
    std::cout << fmt::format("{} {:3.0f} %, {:.0f} s left  {}\n", task_, 100 * fractionDone,
                             elapsed * (1 / fractionDone - 1), detail)
              << std::flush;
}

} // namespace meltTrack
