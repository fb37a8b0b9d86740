// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <functional>

namespace meltTrack
{

// Runs the tasks on all cores, and throws the first exception. Within a task, a further call keeps
// to that task's thread.
void onAllCores(std::size_t count, const std::function<void(int)>& task);

// Sets how many cores onAllCores uses; 0 is all that this process may run on.
void useCores(int count);

} // namespace meltTrack
