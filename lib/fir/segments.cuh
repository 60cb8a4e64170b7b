// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/tile_fft.cuh"
#include "fir/direct.cuh"

namespace gr::cudsp::fir {

/// How overlap-save cuts a job into transforms. Two real segments share one transform,
/// as its real and imaginary parts. A thread holds 16 points, `step` apart.
template <class Sample>
struct segments {
    static constexpr bool real = std::is_same_v<Sample, float>;
    static constexpr int per_transform = real ? 2 : 1;

    job work;
    int overlap;
    int hop;

    CUDSP_DEVICE void
    load(float2 (&v)[tile::held], int64_t transform, int point, int step) const
    {
        const int64_t first =
            work.start + transform * per_transform * hop - overlap + point;
        if constexpr (real) {
            float one[tile::held];
            float other[tile::held];
            load_strided(one, work.signal, first, step);
            load_strided(other, work.signal, first + hop, step);
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                v[i] = {one[i], other[i]};
        } else {
            load_strided(v, work.signal, first, step);
        }
    }

    CUDSP_DEVICE void
    store(const float2 (&v)[tile::held], int64_t transform, int point, int step) const
    {
        if constexpr (real) {
            store_segment([&](int i) { return v[i].x; }, 2 * transform, point, step);
            store_segment([&](int i) { return v[i].y; }, 2 * transform + 1, point, step);
        } else {
            store_segment([&](int i) { return v[i]; }, transform, point, step);
        }
    }

private:
    template <class Value>
    CUDSP_DEVICE void
    store_segment(Value value, int64_t segment, int point, int step) const
    {
        // The position of the thread's first point, counted from the job's first output.
        const int64_t position = segment * hop - overlap + point;
        if (work.decimation == 1 && !work.addend && (segment + 1) * hop <= work.count) {
            Sample* out = static_cast<Sample*>(work.out) + position;
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                if (point + i * step >= overlap)
                    out[i * step] = value(i);
            return;
        }

        const auto decimation = static_cast<unsigned>(work.decimation);
        int64_t output = position / work.decimation;
        output -= output * work.decimation > position; // Rounds down, not toward zero.
        auto phase = static_cast<unsigned>(position - output * work.decimation);
#pragma unroll
        for (int i = 0; i < tile::held; ++i) {
            if (phase == 0 && point + i * step >= overlap && output < work.count)
                store_output(work, output, value(i));
            output += step / decimation;
            phase += step % decimation;
            if (phase >= decimation) {
                phase -= decimation;
                ++output;
            }
        }
    }
};

} // namespace gr::cudsp::fir
