// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/core/Parallel.hpp"

#include "pinnFoam/core/Torch.hpp"

#include <omp.h>

#include <exception>

namespace meltTrack
{

int availableThreads()
{
    return omp_in_parallel() != 0 ? 1 : omp_get_max_threads();
}

void inParallel(int count, int threads, const std::function<void(int)>& task)
{
    std::exception_ptr firstFault;
#pragma omp parallel num_threads(std::clamp(std::min(count, threads), 1, availableThreads()))
    {
        at::internal::lazy_init_num_threads();
        omp_set_num_threads(1);
        const c10::InferenceMode noAutograd;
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
                firstFault = firstFault ? firstFault : std::current_exception();
            }
        }
    }
    if (firstFault)
    {
        std::rethrow_exception(firstFault);
    }
}

} // namespace meltTrack
