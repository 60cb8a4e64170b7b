// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"
#include "engine/divisor.h"
#include "fir/backend.h"
#include "fir/polyphase_tile.h"

#include <cuda_pipeline_primitives.h>

/// The direct sum over a tile in shared memory: see polyphase_tile.
namespace gr::cudsp::fir::polyphase {

constexpr int run = polyphase_tile::run;

struct layout : polyphase_tile {
    divisor by_rows;
    divisor by_branches;
    int run_bits;
    int row_runs;         ///< Runs of taps along a row.
    int64_t first_sample; ///< Where the first tile's matrix starts in the signal.
};

/// Taps as the threads fetch them, in a few wide loads.
template <class Tap>
struct alignas(16) tap_run {
    Tap values[run];
};

/// A translation that turns the tile's samples, so that its taps stay real.
struct turning {
    uint64_t per_sample;
    const float2* starts; ///< By the cell at which a walk starts,
    const float2* steps;  ///< and by the steps that it has taken.
};

/// One thread's way through a matrix, which lies both in a line and in padded rows.
template <class Line, class Cell>
struct walk {
    int start;
    int steps;
    Line in_line;
    Cell* cell;
};

/// The columns from one step of a walk to its next.
CUDSP_PORTABLE int columns_a_step(int threads, const divisor& height)
{
    const auto columns = static_cast<int>(height.divide(threads).quotient);
    return columns > 0 ? columns : 1;
}

/// Visits the first `count` cells of a matrix, column by column, with neighbouring
/// threads on neighbouring cells. `line` is a pointer or an index. A `Quick` visit is
/// worth unrolling.
template <bool Quick, class Line, class Cell, class Visit>
CUDSP_DEVICE void for_each_cell(
    Line line, Cell* matrix, int count, const divisor& height, int pitch, Visit visit)
{
    const auto threads = static_cast<int>(blockDim.x);
    const int columns = columns_a_step(threads, height);
    const int stride = columns * static_cast<int>(height.value());
#pragma unroll 1
    for (int first = thread_index(); first < stride; first += threads) {
        const auto [column, row] = height.divide(first);
        walk<Line, Cell> own{first, 0, line + first, matrix + (row * pitch + column)};
        int left = count - first;
        const auto in_groups = [&](auto size) {
            constexpr int group = decltype(size)::value;
#pragma unroll 1
            for (; left > (group - 1) * stride; left -= group * stride)
#pragma unroll
                for (int i = 0; i < group; ++i) {
                    visit(own);
                    own = {first, own.steps + 1, own.in_line + stride,
                           own.cell + columns};
                }
        };
        if constexpr (Quick) {
            in_groups(std::integral_constant<int, 9>{});
            in_groups(std::integral_constant<int, 3>{});
        }
        in_groups(std::integral_constant<int, 1>{});
    }
}

template <class In>
CUDSP_DEVICE void
load_tile(working_t<In>* matrix, const signal_view& signal, const layout& tile)
{
    const int64_t first = tile.first_sample + block_index() * tile.periods() * tile.rows;
    if (first >= 0 && first + tile.samples() <= signal.count) {
        for_each_cell<true>(
            signal.now.channel<const In>(0) + first, matrix, tile.samples(), tile.by_rows,
            tile.in_pitch, [](const auto& at) {
                if constexpr (std::is_same_v<In, int16_t>)
                    *at.cell = *at.in_line;
                else
                    __pipeline_memcpy_async(at.cell, at.in_line, sizeof(In));
            });
        __pipeline_commit();
        __pipeline_wait_prior(0);
    } else {
        for_each_cell<false>(
            first, matrix, tile.samples(), tile.by_rows, tile.in_pitch,
            [&](const auto& at) { *at.cell = signal.template at<In>(at.in_line); });
    }
}

/// Each thread turns the cells that it has loaded.
CUDSP_DEVICE void turn_tile(float2* matrix, const layout& tile, const turning& shift)
{
    for_each_cell<true>(
        0, matrix, tile.samples(), tile.by_rows, tile.in_pitch, [&](const auto& at) {
            *at.cell = *at.cell *
                       (__ldg(shift.starts + at.start) * __ldg(shift.steps + at.steps));
        });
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
template <class In, class Tap, bool Interpolates, bool Turns = false>
__global__ void __launch_bounds__(polyphase_tile::max_threads)
    kernel(job work, layout tile, const tap_run<Tap>* __restrict__ taps, turning shift)
{
    using Out = product_t<In, Tap>;
    const int branches = Interpolates ? tile.branches : 1;
    const int first_period = (thread_index() & (tile.runs - 1)) * run;
    const int share = thread_index() >> tile.run_bits;
    const int split =
        Interpolates ? static_cast<int>(tile.by_branches.divide(share).quotient) : share;
    const bool busy = split < tile.splits;

    auto* matrix = shared_memory<working_t<In>>();
    load_tile<In>(matrix, work.signal, tile);
    if constexpr (Turns)
        turn_tile(matrix, tile, shift);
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

    if (!Turns && tile.splits == 1 && !work.addend.first && first >= 0)
        return for_each_cell<true>(work.out.channel<Out>(0) + first, partial, end,
                                   tile.by_branches, tile.out_pitch,
                                   [](const auto& at) { *at.in_line = *at.cell; });

    for_each_cell<false>(
        0, partial, end, tile.by_branches, tile.out_pitch, [&](const auto& at) {
            Out sum = *at.cell;
            for (int other = 1; other < tile.splits; ++other)
                sum = sum + at.cell[other * branches * tile.out_pitch];
            const int64_t m = first + at.in_line;
            if constexpr (Turns) {
                // Back by as much as the output's newest sample was turned.
                const uint64_t newest = (tile.row_taps + at.in_line) * tile.rows - 1;
                const auto [x, y] = oscillator{
                    work.turns.phase + newest * shift.per_sample, work.turns.step}[m];
                sum = sum * float2{x, y};
            }
            if (m >= 0)
                work.store(0, m, sum);
        });
}

} // namespace gr::cudsp::fir::polyphase
