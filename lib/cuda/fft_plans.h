// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"

#include <cufft.h>

namespace gr::cudsp::cuda {

/// cuFFT plans of one size for every power-of-two batch up to a limit, so that any
/// number of transforms runs without planning. They share one work area.
class fft_plans
{
public:
    fft_plans(size_t size, size_t largest_batch);

    /// Unscaled. `in` may equal `out`, and is otherwise left as it is.
    void
    run(const float2* in, float2* out, size_t count, bool forward, native_queue queue);

private:
    size_t d_size;
    std::vector<std::shared_ptr<cufftHandle>> d_plans; ///< By the batch's logarithm.
    array<std::byte> d_work_area;
};

} // namespace gr::cudsp::cuda
