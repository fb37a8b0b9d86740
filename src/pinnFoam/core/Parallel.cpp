// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/core/Parallel.hpp"

#include "io/Parallel.hpp"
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
        shareOut(count, task, firstFault);
    }
    if (firstFault)
    {
        std::rethrow_exception(firstFault);
    }
}

} // namespace meltTrack
