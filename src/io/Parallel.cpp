// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Parallel.hpp"

#include <omp.h>

#include <exception>

namespace meltTrack
{

void onAllCores(std::size_t count, const std::function<void(int)>& task)
{
    std::exception_ptr fault;
    const auto tasks = static_cast<int>(count);
#pragma omp parallel for schedule(dynamic) if (tasks > 1)
    for (int i = 0; i < tasks; ++i)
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
    if (fault)
    {
        std::rethrow_exception(fault);
    }
}

void useCores(int count)
{
    omp_set_num_threads(count > 0 ? count : omp_get_num_procs());
}

} // namespace meltTrack
