// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/dft.cuh"
#include "engine/divisor.h"
#include "engine/radices.h"

/// Forward FFTs of any size whose radices a thread can do, in shared memory.
///
/// A block transforms some lanes of an array: rows, or columns side by side. The first
/// stage takes its points from a source, and the last gives them to a sink, in natural
/// order. Each has a call `(registers, place)`.
///
/// After the first stage, a lane is so many shorter transforms, each a line of the shared
/// memory. Lines are an odd length apart, and neighbouring threads work on neighbouring
/// lines, so their banks differ and their twiddles agree.
namespace gr::cudsp::lanes {

constexpr int most_threads = 512;
constexpr int most_stages = 6;

/// Register k holds the point `point + k * step` of a lane.
struct place {
    uint32_t array;
    uint32_t lane;
    uint32_t point;
    uint32_t step;
};

struct stage {
    int radix;
    uint32_t butterflies; ///< In a block.
    divisor span; ///< Between a butterfly's points; in the last stage, its outputs.
    const roots<4>* twiddles;
};

struct layout {
    stage stages[most_stages];
    int stage_count;
    divisor lanes; ///< In a block.
    divisor lines;
    divisor blocks; ///< For an array.
    uint32_t lanes_in_array;
    bool columns_in;
    bool columns_out;
    uint32_t lane_pitch; ///< In shared memory, from lane to lane,
    uint32_t part_pitch; ///< from one of a lane's lines to its next,
    uint32_t line_pitch; ///< and from line to line.
    const uint32_t*
        last_starts; ///< Where in its lane each butterfly of the last stage lies.
};

template <class Use, int First, int... Others>
CUDSP_DEVICE void with_radix(int radix, Use use, radix_list<First, Others...>)
{
    if (radix == First || sizeof...(Others) == 0) {
        float2 v[First];
        use(v);
    } else if constexpr (sizeof...(Others) > 0) {
        with_radix(radix, use, radix_list<Others...>{});
    }
}

/// Calls `use(registers, butterfly)` for the thread's share of a stage.
template <class Use>
CUDSP_DEVICE void each_butterfly(const stage& own, Use use)
{
    // With the loop inside the choice, its invariants would crowd the registers.
#pragma unroll 1
    for (uint32_t i = threadIdx.x; i < own.butterflies; i += blockDim.x)
        with_radix(own.radix, [&](auto& v) { use(v, i); }, radices{});
}

template <int Radix, class Sample>
CUDSP_DEVICE void read_line(float2 (&v)[Radix], const Sample* from, uint32_t step)
{
#pragma unroll
    for (int k = 0; k < Radix; ++k)
        v[k] = as_complex(from[k * step]);
}

template <int Radix>
CUDSP_DEVICE void
finish_stage(float2 (&v)[Radix], const roots<4>& twiddles, float2* to, uint32_t step)
{
    dft<false>(v);
    turn_by_powers<false>(v, twiddles);
#pragma unroll
    for (int k = 0; k < Radix; ++k)
        to[k * step] = v[k];
}

template <class Source, class Sink>
__global__ void __launch_bounds__(most_threads, 2)
    transform(const __grid_constant__ layout shape,
              const __grid_constant__ Source source,
              const __grid_constant__ Sink sink)
{
    auto* const shared = shared_memory<float2>();
    const auto block = shape.blocks.divide(blockIdx.x);
    const uint32_t first_lane = block.rest * shape.lanes.value();

    // Neighbouring threads take neighbours in memory.
    const auto at_an_end = [&](const stage& own, bool columns, auto use) {
        each_butterfly(own, [&](auto& v, uint32_t i) {
            const auto [slow, fast] = (columns ? shape.lanes : own.span).divide(i);
            const uint32_t lane = columns ? fast : slow;
            if (first_lane + lane < shape.lanes_in_array)
                use(v,
                    place{block.quotient, first_lane + lane, columns ? slow : fast,
                          own.span.value()},
                    shared + lane * shape.lane_pitch);
        });
    };

    at_an_end(shape.stages[0], shape.columns_in,
              [&](auto& v, const place& at, float2* lane) {
                  source(v, at);
                  finish_stage(v, shape.stages[0].twiddles[at.point], lane + at.point,
                               shape.part_pitch);
              });
    __syncthreads();

    for (int s = 1; s < shape.stage_count - 1; ++s) {
        const stage& own = shape.stages[s];
        each_butterfly(own, [&](auto& v, uint32_t i) {
            const auto [within, line] = shape.lines.divide(i);
            const auto [part, point] = own.span.divide(within);
            float2* const first = shared + line * shape.line_pitch + point +
                                  part * own.span.value() * own.radix;
            read_line(v, first, own.span.value());
            finish_stage(v, own.twiddles[point], first, own.span.value());
        });
        __syncthreads();
    }

    at_an_end(shape.stages[shape.stage_count - 1], shape.columns_out,
              [&](auto& v, const place& at, const float2* lane) {
                  read_line(v, lane + shape.last_starts[at.point], 1);
                  dft<false>(v);
                  sink(v, at);
              });
}

/// Where the points of the lanes lie in memory.
struct strides {
    uint32_t array;
    uint32_t row;    ///< From lane to lane, if they are rows,
    uint32_t column; ///< or 1 if they are columns.
    uint32_t point;

    static strides of_rows(size_t array_points, size_t row_points)
    {
        return {static_cast<uint32_t>(array_points), static_cast<uint32_t>(row_points), 0,
                1};
    }

    static strides of_columns(size_t array_points, size_t row_points)
    {
        return {static_cast<uint32_t>(array_points), 0, 1,
                static_cast<uint32_t>(row_points)};
    }

    /// Of the array, or of the row in it.
    CUDSP_DEVICE uint32_t start(const place& at) const
    {
        return at.array * array + at.lane * row;
    }

    /// Of register 0 from there,
    CUDSP_DEVICE uint32_t offset(const place& at) const
    {
        return at.lane * column + at.point * point;
    }

    /// and of each register from the one before.
    CUDSP_DEVICE uint32_t step(const place& at) const { return at.step * point; }
};

/// Whole lanes in memory.
template <class Sample>
struct plain_source {
    const Sample* in;
    strides from;

    template <int Radix>
    CUDSP_DEVICE void operator()(float2 (&v)[Radix], const place& at) const
    {
        read_line(v, in + (from.start(at) + from.offset(at)), from.step(at));
    }
};

/// What lies between the two halves of a transform that is taken as a matrix: each point
/// turns by its index times its lane's.
struct matrix_twiddles {
    const roots<4>* steps =
        nullptr; ///< From register to register, by lane. Null for none.
    float half_turns = 0;

    template <int Radix>
    CUDSP_DEVICE void apply(float2 (&v)[Radix], const place& at) const
    {
        if (!steps)
            return;
        float2 first;
        sincospif(static_cast<float>(at.point * at.lane) * half_turns, &first.y,
                  &first.x);
        turn_by_powers<false>(v, steps[at.lane]);
#pragma unroll
        for (int k = 0; k < Radix; ++k)
            v[k] = v[k] * first;
    }
};

} // namespace gr::cudsp::lanes
