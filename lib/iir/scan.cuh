// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/feed_forward.cuh"
#include "iir/plan.h"

/// The recursion as a parallel scan, in three kernels. Each warp filters a span from rest
/// to learn what it leaves in the states; those results are joined; and each warp filters
/// its span again from the true state. The order of every sum is fixed, and no block
/// waits for another.
namespace gr::cudsp::iir::scan {

constexpr int run = 1 << run_bits;
constexpr int tile = 1 << tile_bits;
constexpr int warps = 4;
constexpr int threads = warps * warp_size;
constexpr int join_threads = 1024;

template <class Value>
struct state {
    Value u;
    Value q;

    /// Takes one sample, and gives one.
    CUDSP_DEVICE Value step(pole_pair poles, Value sample)
    {
        *this = {multiply_add(poles.centre, u, multiply_add(poles.spread, q, sample)),
                 multiply_add(poles.centre, q, u)};
        return multiply_add(poles.centre, q, u);
    }

    CUDSP_DEVICE void add(const section_power& by, const state& earlier)
    {
        u = multiply_add(by.diagonal, earlier.u, multiply_add(by.upper, earlier.q, u));
        q = multiply_add(by.diagonal, earlier.q, multiply_add(by.lower, earlier.u, q));
    }

    CUDSP_DEVICE state of_lower_lane(int distance) const
    {
        return {from_lower_lane(u, distance), from_lower_lane(q, distance)};
    }
};

/// Runs a tile through one section. `carry` moves on to the tile's sample `last`.
template <class Value>
CUDSP_DEVICE void
filter_tile(Value (&samples)[run], const section& stage, state<Value>& carry, int last)
{
    const int lane = thread_index() % warp_size;
    const state<Value> before = carry;
    const pole_pair poles = stage.poles;
    state<Value> own = lane == 0 ? before : state<Value>{};
#pragma unroll
    for (const Value& sample : samples)
        own.step(poles, sample);
#pragma unroll
    for (int bit = 0; bit < lane_bits; ++bit)
        if (const auto earlier = own.of_lower_lane(1 << bit); lane >= 1 << bit)
            own.add(stage.over_lanes[bit], earlier);

    own = own.of_lower_lane(1);
    if (lane == 0)
        own = before;
    __syncwarp();
#pragma unroll
    for (int i = 0; i < run; ++i) {
        samples[i] = own.step(poles, samples[i]);
        if (lane * run + i == last)
            carry = own;
    }
}

template <class Sample>
struct job {
    feed_forward input;
    Sample* out; ///< Null on the first pass.
    const section* sections;
    int section_count;
    int span_bits;
    int spans;
    const state<wide_t<Sample>>* at_start;
    state<wide_t<Sample>>* at_end;
    state<wide_t<Sample>>* after_span;
};

template <class Sample>
__global__ void __launch_bounds__(threads) filter_spans(job<Sample> work)
{
    using Value = wide_t<Sample>;
    __shared__ Value all_tiles[warps][tile + warp_size];
    __shared__ state<Value> all_carries[warps][max_sections];
    const int lane = thread_index() % warp_size;
    const int warp = thread_index() / warp_size;
    const int64_t span = block_index() * warps + warp;
    if (span >= work.spans)
        return;

    state<Value>* carries = all_carries[warp];
    if (lane < work.section_count)
        carries[lane] = span == 0 ? work.at_start[lane]
                        : work.out
                            ? work.after_span[(span - 1) * work.section_count + lane]
                            : state<Value>{};

    // Memory is read and written with the lanes side by side, and filtered a run a lane.
    Value* across = all_tiles[warp] + lane + lane / run;
    Value* along = all_tiles[warp] + lane * (run + 1);
    constexpr int stride = warp_size + warp_size / run;
    const int64_t end = min((span + 1) << work.span_bits, work.input.signal.count);
    for (int64_t first = span << work.span_bits; first < end; first += tile) {
        const auto count = static_cast<int>(min(end - first, int64_t{tile}));
        Value samples[run] = {};
        work.input.template add_to<Sample>(samples, first + lane, warp_size);
#pragma unroll
        for (int i = 0; i < run; ++i)
            across[i * stride] = samples[i];
        __syncwarp();
#pragma unroll
        for (int i = 0; i < run; ++i)
            samples[i] = along[i];

        for (int s = 0; s < work.section_count; ++s)
            filter_tile(samples, work.sections[s], carries[s], count - 1);

#pragma unroll
        for (int i = 0; i < run; ++i)
            along[i] = samples[i];
        __syncwarp();
#pragma unroll
        for (int i = 0; i < run; ++i)
            if (work.out && lane + i * warp_size < count)
                work.out[first + lane + i * warp_size] = narrow(across[i * stride]);
    }

    if (lane >= work.section_count)
        return;
    if (!work.out)
        work.after_span[span * work.section_count + lane] = carries[lane];
    else if (span == work.spans - 1)
        work.at_end[lane] = carries[lane];
}

/// Turns what each span left from rest into the true state after it: a Brent-Kung scan in
/// one block. `powers` holds the matrices over 1, 2, 4, ... spans.
template <class Value>
__global__ void __launch_bounds__(join_threads)
    join_spans(Value* states, int spans, int order, const double* powers)
{
    const auto add_earlier = [&](int level, int first) {
        const int distance = 1 << level;
        const int targets = (spans - first + 2 * distance - 1) >> (level + 1);
        for (int i = thread_index(); i < targets * order; i += join_threads) {
            const int row = i % order;
            Value* own = states + (first + i / order * 2 * distance) * order;
            const double* power = powers + (level * order + row) * order;
            Value sum = own[row];
            for (int column = 0; column <= (row | 1); ++column)
                sum = multiply_add(power[column], own[column - distance * order], sum);
            own[row] = sum;
        }
        __syncthreads();
    };
    int level = 0;
    for (; 2 << level <= spans; ++level)
        add_earlier(level, (2 << level) - 1);
    while (level-- > 0)
        add_earlier(level, (3 << level) - 1);
}

} // namespace gr::cudsp::iir::scan
