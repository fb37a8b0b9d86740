// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

#include <functional>

namespace meltTrack
{

// Submits a job array that runs the Allrun of each case. `folder` keeps its id and its log.
void submitArray(const Path& folder, const std::vector<Path>& cases,
                 const std::vector<std::string>& sbatchOptions);

// Returns once the array that was last submitted from a folder, if any, has left the queue.
void waitForArray(const Path& folder, const std::function<void()>& meanwhile);

} // namespace meltTrack
