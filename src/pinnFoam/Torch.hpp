// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

// The one header that includes LibTorch. No header that OpenFOAM code includes may include it,
// because OpenFOAM's macros break LibTorch's headers.
#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>

#include <vector>

namespace meltTrack
{

using Tensor = at::Tensor;

// A view of plain values as rows of equal length. The values must outlive it.
inline Tensor viewAsRows(const float* values, std::size_t rows, std::size_t columns)
{
    return at::from_blob(const_cast<float*>(values),
                         {static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns)});
}

} // namespace meltTrack
