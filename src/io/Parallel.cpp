// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Parallel.hpp"

#include <omp.h>

namespace meltTrack
{

void onAllCores(std::size_t count, const std::function<void(int)>& task)
{
    std::exception_ptr fault;
#pragma omp parallel if (count > 1)
    shareOut(static_cast<int>(count), task, fault);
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
