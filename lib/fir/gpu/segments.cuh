// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/tile_fft.cuh"
#include "fir/job.h"

namespace gr::cudsp::fir {

/// One transform of a launch: a stretch of time on one lane. A lane is an input, or an
/// output's branch.
struct piece {
    int64_t transform;
    int lane;
};

/// How overlap-save cuts a job into transforms. If the output is real, two segments share
/// one transform, as its real and imaginary parts. A thread holds 16 points, `step`
/// apart.
struct segments {
    job work;
    int overlap;
    int hop;
    int step;
    /// What `step` inputs are in outputs: the whole part, and the rest on the time axis.
    int64_t step_outputs;
    unsigned step_rest;

    /// A launch takes pieces in order from this one, each transform on `lanes` lanes.
    int64_t first_piece;
    int first_lane;
    int lanes;
    int lead; ///< Of prefetches, in samples.

    CUDSP_DEVICE piece piece_at(int64_t index) const
    {
        index += first_piece;
        if (lanes == 1)
            return {index, first_lane};
        return {index / lanes, first_lane + static_cast<int>(index % lanes)};
    }

    template <class In, class Out>
    CUDSP_DEVICE void load(float2 (&v)[tile::held], piece own, int point) const
    {
        constexpr bool paired = std::is_same_v<Out, float>;
        const signal_view signal = work.signal.channel(own.lane);
        const int64_t first =
            work.first.newest + own.transform * (paired ? 2 : 1) * hop - overlap + point;
        if constexpr (std::is_arithmetic_v<In>) {
            In one[tile::held];
            In other[tile::held] = {};
            load_strided(one, signal, first, step);
            if constexpr (paired)
                load_strided(other, signal, first + hop, step);
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                v[i] = {static_cast<float>(one[i]), static_cast<float>(other[i])};
        } else {
            load_strided(v, signal, first, step);
        }
    }

    /// Asks for the samples of a transform some way ahead.
    template <class In, class Out>
    CUDSP_DEVICE void prefetch_after(piece own) const
    {
        const int count = std::is_same_v<Out, float> ? 2 * hop : hop;
        const int64_t ahead = work.first.newest + lead + own.transform * count;
        if (ahead >= 0 && ahead + count <= work.signal.count)
            prefetch_stretch(work.signal.now.channel<const In>(own.lane) + ahead, count);
    }

    template <class Out>
    CUDSP_DEVICE void store(const float2 (&v)[tile::held], piece own, int point) const
    {
        if constexpr (std::is_same_v<Out, float>) {
            store_segment([&](int i) { return v[i].x; }, 2 * own.transform, own.lane,
                          point);
            store_segment([&](int i) { return v[i].y; }, 2 * own.transform + 1, own.lane,
                          point);
        } else {
            store_segment([&](int i) { return v[i]; }, own.transform, own.lane, point);
        }
    }

private:
    template <class Value>
    CUDSP_DEVICE void
    store_segment(Value value, int64_t segment, int lane, int point) const
    {
        // The thread's first point, in inputs from the job's first output.
        const int64_t input = segment * hop - overlap + point;
        if (work.decimation == 1 && work.interpolation == 1 && !work.addend.first &&
            (segment + 1) * hop <= work.count) {
            auto* out = work.out.channel<decltype(value(0))>(lane) + input;
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                if (point + i * step >= overlap)
                    out[i * step] = value(i);
            return;
        }

        const int channel = lane / work.interpolation;
        const int64_t time =
            input * work.interpolation + lane % work.interpolation - work.first.branch;
        int64_t m = time / work.decimation;
        m -= m * work.decimation > time; // Rounds down, not toward zero.
        auto rest = static_cast<unsigned>(time - m * work.decimation);
#pragma unroll
        for (int i = 0; i < tile::held; ++i) {
            if (rest == 0 && point + i * step >= overlap && m >= 0 && m < work.count)
                work.store(channel, m, value(i));
            m += step_outputs;
            rest += step_rest;
            if (rest >= work.decimation) {
                rest -= work.decimation;
                ++m;
            }
        }
    }
};

} // namespace gr::cudsp::fir
