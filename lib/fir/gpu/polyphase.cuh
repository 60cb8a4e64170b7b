// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"
#include "fir/backend.h"
#include "fir/polyphase_tile.h"

#include <cuda_pipeline_primitives.h>

/// The direct sum over a tile in shared memory: see polyphase_tile.
namespace gr::cudsp::fir::polyphase {

constexpr int run = polyphase_tile::run;

struct layout : polyphase_tile {
    small_divisor by_rows;
    small_divisor by_branches;
    int run_bits;
    int64_t first_sample; ///< Where the first tile's matrix starts in the signal.
};

template <class In>
CUDSP_DEVICE void load_tile(In* matrix, const signal_view& signal, const layout& tile)
{
    const int64_t first = tile.first_sample + block_index() * tile.periods() * tile.rows;
    const auto for_each_cell = [&](auto fill) {
#pragma unroll 4
        for (int i = thread_index(); i < tile.samples();
             i += static_cast<int>(blockDim.x)) {
            const int column = tile.by_rows.divide(i);
            fill(matrix + (i - column * tile.rows) * tile.in_pitch + column, i);
        }
    };
    if (first >= 0 && first + tile.samples() <= signal.count) {
        const In* from = signal.now.channel<const In>(0) + first;
        for_each_cell([&](In* cell, int i) {
            __pipeline_memcpy_async(cell, from + i, sizeof(In));
        });
        __pipeline_commit();
        __pipeline_wait_prior(0);
    } else {
        for_each_cell([&](In* cell, int i) { *cell = sample_at<In>(signal, first + i); });
    }
}

/// Slides a window of registers back along a row, so that each sample serves a whole run.
template <class In, class Tap, class Out>
CUDSP_DEVICE void
filter_row(Out (&sums)[run], const In* samples, const Tap* taps, int count, int stride)
{
    In window[run];
#pragma unroll
    for (int i = 1; i < run; ++i)
        window[i] = samples[i];
    const auto add_tap = [&](int step) {
        window[(run - step) % run] = samples[-step];
        const Tap tap = taps[step * stride];
#pragma unroll
        for (int i = 0; i < run; ++i)
            sums[i] = multiply_add(tap, window[(i + run - step) % run], sums[i]);
    };
#pragma unroll 1
    for (; count >= run; count -= run, samples -= run, taps += run * stride) {
#pragma unroll
        for (int step = 0; step < run; ++step)
            add_tap(step);
    }
#pragma unroll
    for (int step = 0; step < run - 1; ++step) {
        if (step == count)
            break;
        add_tap(step);
    }
}

/// `taps` is indexed by row, then position along it, then branch.
template <class In, class Tap, bool Interpolates>
__global__ void __launch_bounds__(polyphase_tile::max_threads)
    kernel(job work, layout tile, const Tap* __restrict__ taps)
{
    using Out = product_t<In, Tap>;
    const int branches = Interpolates ? tile.branches : 1;
    const int first_period = (thread_index() & (tile.runs - 1)) * run;
    const int share = thread_index() >> tile.run_bits;
    const int split = Interpolates ? tile.by_branches.divide(share) : share;
    const bool busy = split < tile.splits;

    In* matrix = shared_memory<In>();
    load_tile(matrix, work.signal, tile);
    __syncthreads();
    Out sums[run] = {};
    for (int row = split; busy && row < tile.rows; row += tile.splits)
        filter_row(sums, matrix + row * tile.in_pitch + tile.row_taps - 1 + first_period,
                   taps + (row * tile.row_taps - split) * branches + share, tile.row_taps,
                   branches);
    __syncthreads();

    Out* partial = shared_memory<Out>();
    if (busy) {
#pragma unroll
        for (int i = 0; i < run; ++i)
            partial[share * tile.out_pitch + first_period + i] = sums[i];
    }
    __syncthreads();

    const int64_t first = block_index() * tile.outputs() - work.first_residue;
    const auto end = static_cast<int>(min(int64_t{tile.outputs()}, work.count - first));
    const int skipped = first < 0 ? work.first_residue : 0;
    const auto for_each_output = [&](auto emit) {
#pragma unroll 3
        for (int i = skipped + thread_index(); i < end;
             i += static_cast<int>(blockDim.x)) {
            const int period = Interpolates ? tile.by_branches.divide(i) : i;
            emit(i, partial + (i - period * branches) * tile.out_pitch + period);
        }
    };
    if (tile.splits == 1 && !work.addend.first) {
        Out* out = work.out.channel<Out>(0) + first;
        for_each_output([&](int i, const Out* cell) { out[i] = *cell; });
    } else {
        for_each_output([&](int i, const Out* cell) {
            Out sum = *cell;
            for (int other = 1; other < tile.splits; ++other)
                sum = sum + cell[other * branches * tile.out_pitch];
            work.store(0, first + i, sum);
        });
    }
}

} // namespace gr::cudsp::fir::polyphase
