// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"
#include "iir/echoes.h"

/// The two halves of a direct form, as they are written.
namespace gr::cudsp::iir {

/// By rising lag.
template <class Tap>
struct echoes {
    const echo<Tap>* each;
    int count;
};

constexpr int forward_threads = 256;
constexpr int forward_outputs = 4; ///< For a thread.

/// `Out` is the sample in double precision, unless nothing follows.
template <class Sample, class Tap, class Out>
__global__ void __launch_bounds__(forward_threads)
    feed_forward(signal_view signal, echoes<Tap> taps, Out* out)
{
    const int64_t first =
        block_index() * forward_threads * forward_outputs + thread_index();
    decltype(widen(Sample{})) sums[forward_outputs] = {};
    for (int k = 0; k < taps.count; ++k) {
        const auto [lag, gain] = taps.each[k];
        Sample samples[forward_outputs];
        load_strided(samples, signal, first - lag, forward_threads);
#pragma unroll
        for (int i = 0; i < forward_outputs; ++i)
            sums[i] = multiply_add(gain, widen(samples[i]), sums[i]);
    }
#pragma unroll
    for (int i = 0; i < forward_outputs; ++i)
        if (const int64_t at = first + i * forward_threads; at < signal.count) {
            if constexpr (std::is_same_v<Out, Sample>)
                out[at] = narrow(sums[i]);
            else
                out[at] = sums[i];
        }
}

constexpr int feedback_threads = 1024;

template <class Tap, class Value>
struct feedback_job {
    echoes<Tap> taps;
    /// Outputs a step: a warp's, or more if no lag is shorter. The block's threads are
    /// a multiple of this many, rounded up to warps, and share the taps out.
    int width;
    Value* recent; ///< A ring of outputs, where the batch's first goes to `position`.
    uint32_t position;
    uint32_t mask;
};

/// One block walks along the stream. In each step all threads sum the feedback from
/// earlier steps, and then one warp settles that among the step's own outputs.
template <class Sample, class Tap, class Value>
__global__ void __launch_bounds__(feedback_threads)
    feed_back(const Value* in, Sample* out, int count, feedback_job<Tap, Value> work)
{
    __shared__ Value shares[feedback_threads];
    __shared__ Tap near_gains[warp_size];
    const auto& taps = work.taps;
    const int span = (work.width + warp_size - 1) / warp_size * warp_size;
    const int sharers = static_cast<int>(blockDim.x) / span;
    const int own = thread_index() % span;
    const int sharer = thread_index() / span;
    const bool near = taps.count > 0 && taps.each[0].lag < work.width;
    if (thread_index() < warp_size) {
        near_gains[own] = {};
        for (int k = 0; k < taps.count && taps.each[k].lag <= own; ++k)
            if (taps.each[k].lag == own)
                near_gains[own] = taps.each[k].gain;
    }

    const auto input_at = [&](int at) {
        return sharer == 0 && at < count ? in[at] : Value{};
    };
    Value next = input_at(own);
    for (int first = 0; first < count; first += work.width) {
        const bool live = own < work.width && first + own < count;
        const uint32_t at = work.position + first + own;
        Value sum = next;
        next = input_at(first + work.width + own);
#pragma unroll 4
        for (int k = sharer; live && k < taps.count; k += sharers)
            if (const auto [lag, gain] = taps.each[k]; lag > own)
                sum = multiply_add(gain, work.recent[(at - lag) & work.mask], sum);
        shares[thread_index()] = sum;
        __syncthreads();
        if (sharer == 0) {
            for (int other = 1; other < sharers; ++other)
                sum = multiply_add(1.0, shares[other * span + own], sum);
            if (near)
#pragma unroll
                for (int lane = 0; lane < warp_size - 1; ++lane)
                    if (const Value settled = from_lane(sum, lane); own > lane)
                        sum = multiply_add(near_gains[own - lane], settled, sum);
            if (live) {
                work.recent[at & work.mask] = sum;
                out[first + own] = narrow(sum);
            }
        }
        __syncthreads();
    }
}

constexpr int most_held_lags = 16;

/// For lags up to `Order`. One warp loads and stores together, and each of its threads
/// does all the arithmetic, with the latest outputs in registers.
template <int Order, class Sample, class Tap, class Value>
__global__ void __launch_bounds__(warp_size)
    feed_back_held(const Value* in, Sample* out, int count, feedback_job<Tap, Value> work)
{
    __shared__ Value values[warp_size];
    const int lane = thread_index();
    Tap gains[Order] = {};
    Value latest[Order];
#pragma unroll
    for (int i = 0; i < Order; ++i) {
        latest[i] = work.recent[(work.position - Order + i) & work.mask];
        for (int k = 0; k < work.taps.count; ++k)
            if (work.taps.each[k].lag == Order - i)
                gains[i] = work.taps.each[k].gain;
    }
    const auto input_at = [&](int at) { return at < count ? in[at] : Value{}; };
    Value next = input_at(lane);
    for (int at = lane; at - lane < count; at += warp_size) {
        values[lane] = next;
        next = input_at(at + warp_size);
        __syncwarp();
        Value own{};
#pragma unroll
        for (int step = 0; step < warp_size; ++step) {
            Value sum = values[step];
#pragma unroll
            for (int i = 0; i < Order; ++i)
                sum = multiply_add(gains[i], latest[(step + i) % Order], sum);
            latest[step % Order] = sum;
            own = step == lane ? sum : own;
        }
        __syncwarp();
        if (at < count) {
            work.recent[(work.position + at) & work.mask] = own;
            out[at] = narrow(own);
        }
    }
}

} // namespace gr::cudsp::iir
