// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"
#include "engine/fourier.h"

#include <cufft.h>

namespace gr::cudsp::cuda {

/// One cuFFT plan, for so many transforms at once. It needs a work area before it runs.
class fft_plan
{
public:
    fft_plan(const fourier& kind, size_t count);

    void set_work_area(void* area);

    /// `in` may equal `out` if both are complex. Only an inverse real transform changes
    /// it otherwise. Real arrays must be aligned as complex ones are.
    void run(const void* in, void* out, native_queue queue) const;

    size_t batch;
    size_t work_bytes = 0;

private:
    std::shared_ptr<cufftHandle> d_handle;
    int d_direction;
};

/// Plans for the usual batch and every power of two below it, so that any number of
/// transforms runs without planning. They share one work area, and those whose area does
/// not fit the card are left out.
class fft_plans
{
public:
    fft_plans(const fourier& kind, size_t usual_batch);

    /// As fft_plan::run(). Real arrays of odd size must come no more than a usual batch
    /// at a time.
    void run(const void* in, void* out, size_t count, native_queue queue) const;

private:
    size_t d_in_bytes;
    size_t d_out_bytes;
    std::vector<fft_plan> d_plans; ///< By rising batch.
    array<std::byte> d_work_area;
};

} // namespace gr::cudsp::cuda
