// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <exception>
#include <functional>

namespace meltTrack
{

#ifdef _OPENMP
// Within an OpenMP team, shares out task(0) to task(count - 1) and keeps the first exception.
inline void shareOut(int count, const std::function<void(int)>& task, std::exception_ptr& fault)
{
#pragma omp for schedule(dynamic)
    for (int i = 0; i < count; ++i)
    {
        try
        {
            task(i);
        }
        catch (...)
        {
#pragma omp critical
            fault = fault ? fault : std::current_exception();
        }
    }
}
#endif

// Runs the tasks on all cores, and throws the first exception. Within a task, a further call keeps
// to that task's thread.
void onAllCores(std::size_t count, const std::function<void(int)>& task);

// Sets how many cores onAllCores uses; 0 is all that this process may run on.
void useCores(int count);

} // namespace meltTrack
