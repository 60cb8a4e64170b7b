// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"
#include "fir/convolution.h"

/// The direct sum, for short filters.
namespace gr::cudsp::fir {

template <class Sample>
CUDSP_DEVICE void store_output(const job& work, int64_t index, Sample value)
{
    if (work.addend)
        value = value + static_cast<const Sample*>(work.addend)[index];
    static_cast<Sample*>(work.out)[index] = value;
}

namespace sliding {

constexpr int threads = 128;
/// Outputs a thread. Being odd, it spreads the threads over the banks of shared memory.
constexpr int run = 9;
constexpr int tile = threads * run;
constexpr int max_taps = threads / run * run;

/// Without decimation. A thread slides a window of registers over the tile, so each
/// sample that it reads serves `run` outputs. `tap_count` is a multiple of `run`.
template <class Sample, class Tap>
__global__ void __launch_bounds__(threads)
    kernel(job work, const Tap* taps, int tap_count)
{
    __shared__ Sample samples[threads + tile];
    __shared__ Tap shared_taps[max_taps];
    const int thread = thread_index();
    const int64_t first = block_index() * tile;

    Sample window[run];
    load_strided(window, work.signal, work.start + first + thread, threads);
    if (thread < tap_count) {
        shared_taps[thread] = taps[thread];
        samples[threads - 1 - thread] =
            sample_at<Sample>(work.signal, work.start + first - 1 - thread);
    }
#pragma unroll
    for (int i = 0; i < run; ++i)
        samples[threads + thread + i * threads] = window[i];
    __syncthreads();

    Sample* own = samples + threads + thread * run;
    Sample sums[run] = {};
#pragma unroll
    for (int i = 0; i < run; ++i)
        window[i] = own[i];
    for (int k = 0; k < tap_count; k += run) {
#pragma unroll
        for (int step = 0; step < run; ++step) {
            const Tap tap = shared_taps[k + step];
#pragma unroll
            for (int i = 0; i < run; ++i)
                sums[i] = multiply_add(tap, window[(i + run - step) % run], sums[i]);
            window[run - 1 - step] = own[-1 - k - step];
        }
    }
    __syncthreads();

#pragma unroll
    for (int i = 0; i < run; ++i)
        own[i] = sums[i];
    __syncthreads();
#pragma unroll
    for (int i = thread; i < thread + tile; i += threads)
        if (first + i < work.count)
            store_output(work, first + i, samples[threads + i]);
}

} // namespace sliding

namespace gathering {

constexpr int threads = 256;

/// For decimators, whose outputs share few samples. `lanes` threads, a power of two up
/// to a warp, sum one output.
template <class Sample, class Tap>
__global__ void __launch_bounds__(threads)
    kernel(job work, const Tap* taps, int tap_count, int lanes)
{
    const int64_t output = block_index() * (threads / lanes) + thread_index() / lanes;
    const int lane = thread_index() % lanes;
    const int64_t newest = work.start + output * work.decimation;

    Sample sum{};
    if (newest >= tap_count && newest < work.signal.count) {
        const Sample* samples = static_cast<const Sample*>(work.signal.now) + newest;
#pragma unroll 4
        for (int k = lane; k < tap_count; k += lanes)
            sum = multiply_add(taps[k], samples[-k], sum);
    } else if (output < work.count) {
        for (int k = lane; k < tap_count; k += lanes)
            sum = multiply_add(taps[k], sample_at<Sample>(work.signal, newest - k), sum);
    }
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        sum = sum + from_lower_lane(sum, distance);
    if (lane == lanes - 1 && output < work.count)
        store_output(work, output, sum);
}

} // namespace gathering
} // namespace gr::cudsp::fir
