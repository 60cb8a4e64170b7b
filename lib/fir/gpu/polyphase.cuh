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
    int row_runs;         ///< Runs of taps along a row.
    int64_t first_sample; ///< Where the first tile's matrix starts in the signal.
};

/// Taps as the threads fetch them, in a few wide loads.
template <class Tap>
struct alignas(16) tap_run {
    Tap values[run];
};

/// One thread's way through a matrix: a cell's number, and its offset in a padded layout.
struct walk {
    int cell;
    int offset;
    int cell_step;
    int offset_step;

    /// Goes on in groups with no checks inside, while a whole group is before `end`.
    template <int Group, class Visit>
    CUDSP_DEVICE void in_groups(int end, Visit visit)
    {
#pragma unroll 1
        while (cell + (Group - 1) * cell_step < end) {
#pragma unroll
            for (int i = 0; i < Group; ++i, cell += cell_step, offset += offset_step)
                visit(cell, offset);
        }
    }
};

/// Visits the first `count` cells of a matrix, column by column, with neighbouring
/// threads on neighbouring cells. A `Quick` visit is worth unrolling.
template <bool Quick, class Visit>
CUDSP_DEVICE void
for_each_cell(int count, int height, small_divisor by_height, int pitch, Visit visit)
{
    const auto threads = static_cast<int>(blockDim.x);
    const int columns = max(by_height.divide(threads), 1);
#pragma unroll 1
    for (int first = thread_index(); first < columns * height; first += threads) {
        const int column = by_height.divide(first);
        walk own{first, (first - column * height) * pitch + column, columns * height,
                 columns};
        if constexpr (Quick) {
            own.in_groups<run>(count, visit);
            own.in_groups<3>(count, visit);
        }
        own.in_groups<1>(count, visit);
    }
}

template <class In>
CUDSP_DEVICE void
load_tile(working_t<In>* matrix, const signal_view& signal, const layout& tile)
{
    const int64_t first = tile.first_sample + block_index() * tile.periods() * tile.rows;
    if (first >= 0 && first + tile.samples() <= signal.count) {
        const In* __restrict__ from = signal.now.channel<const In>(0) + first;
        for_each_cell<true>(
            tile.samples(), tile.rows, tile.by_rows, tile.in_pitch, [&](int i, int at) {
                if constexpr (std::is_same_v<In, int16_t>)
                    matrix[at] = from[i];
                else
                    __pipeline_memcpy_async(matrix + at, from + i, sizeof(In));
            });
        __pipeline_commit();
        __pipeline_wait_prior(0);
    } else {
        for_each_cell<false>(
            tile.samples(), tile.rows, tile.by_rows, tile.in_pitch,
            [&](int i, int at) { matrix[at] = signal.template at<In>(first + i); });
    }
}

/// Slides a window of registers back along a row, so that each sample serves a whole run.
template <class In, class Tap, class Out>
CUDSP_DEVICE void filter_row(
    Out (&sums)[run], const In* samples, const tap_run<Tap>* runs, int count, int stride)
{
    In window[run];
#pragma unroll
    for (int i = 1; i < run; ++i)
        window[i] = samples[i];
    const auto add_taps = [&](int steps) {
        const tap_run<Tap> taps = *runs;
#pragma unroll
        for (int step = 0; step < run; ++step) {
            if (step == steps)
                break;
            window[(run - step) % run] = samples[-step];
#pragma unroll
            for (int i = 0; i < run; ++i)
                sums[i] = multiply_add(taps.values[step], window[(i + run - step) % run],
                                       sums[i]);
        }
    };
#pragma unroll 1
    for (; count >= run; count -= run, samples -= run, runs += stride)
        add_taps(run);
    if (count > 0)
        add_taps(count);
}

/// `taps` is indexed by row, then run along it, then branch.
template <class In, class Tap, bool Interpolates>
__global__ void __launch_bounds__(polyphase_tile::max_threads)
    kernel(job work, layout tile, const tap_run<Tap>* __restrict__ taps)
{
    using Out = product_t<In, Tap>;
    const int branches = Interpolates ? tile.branches : 1;
    const int first_period = (thread_index() & (tile.runs - 1)) * run;
    const int share = thread_index() >> tile.run_bits;
    const int split = Interpolates ? tile.by_branches.divide(share) : share;
    const bool busy = split < tile.splits;

    auto* matrix = shared_memory<working_t<In>>();
    load_tile<In>(matrix, work.signal, tile);
    __syncthreads();
    Out sums[run] = {};
    for (int row = split; busy && row < tile.rows; row += tile.splits)
        filter_row(sums, matrix + row * tile.in_pitch + tile.row_taps - 1 + first_period,
                   taps + (row * tile.row_runs - split) * branches + share, tile.row_taps,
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

    if (tile.splits == 1 && !work.addend.first && first >= 0) {
        Out* out = work.out.channel<Out>(0) + first;
        for_each_cell<true>(end, branches, tile.by_branches, tile.out_pitch,
                            [&](int i, int at) { out[i] = partial[at]; });
    } else {
        for_each_cell<false>(end, branches, tile.by_branches, tile.out_pitch,
                             [&](int i, int at) {
                                 Out sum = partial[at];
#pragma unroll 1
                                 for (int other = 1; other < tile.splits; ++other)
                                     sum = sum + partial[at += branches * tile.out_pitch];
                                 if (first + i >= 0)
                                     work.store(0, first + i, sum);
                             });
    }
}

} // namespace gr::cudsp::fir::polyphase
