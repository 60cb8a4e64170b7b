// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/launch.h"
#include "device/tile_fft.cuh"
#include "engine/arithmetic.h"
#include "fft/spec.h"

namespace gr::cudsp::fft {

struct tile_job {
    size_t points;
    const tile::twiddles* twiddles;
    const float* weights; ///< Repeated to a tile's length.
    float imaginary_sign; ///< The inverse is the conjugate's transform, conjugated.
    float odd_bin_sign;   ///< An inverse shift.
    int ahead;            ///< Of prefetches, in points.
};

template <class In, int Bits>
CUDSP_TILE_KERNEL transform_tiles(const In* in, float2* out, tile_job work)
{
    const size_t first = block_index() * tile::points;
    const auto left =
        static_cast<int>(min(work.points - first, size_t{tile::points})) - thread_index();
    in += first + thread_index();
    out += first + thread_index();
    tile::values v = {};
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        if (i * tile::threads < left)
            v[i] = as_complex(in[i * tile::threads]);
    if (first + work.ahead + tile::points <= work.points)
        prefetch(in + work.ahead + (tile::held - 1) * thread_index());
#pragma unroll
    for (int i = 0; i < tile::held; ++i) {
        const float weight = work.weights[thread_index() + i * tile::threads];
        v[i] = {v[i].x * weight, v[i].y * weight * work.imaginary_sign};
    }
    tile::forward(v, tile::axes{}.with(0, Bits), work.twiddles);
    tile::to_natural_order(v, Bits);
    const float sign = thread_index() % 2 == 0 ? 1 : work.odd_bin_sign;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        if (i * tile::threads < left)
            out[i * tile::threads] = {v[i].x * sign,
                                      v[i].y * (sign * work.imaginary_sign)};
}

/// For powers of two that fit a tile: one kernel, and no plans.
template <class In>
class tile_engine : public engine
{
public:
    explicit tile_engine(const spec& transform) : d_bits(ceil_log2(transform.size))
    {
        auto window = weights_of<float>(transform);
        while (window.size() < tile::points)
            window.push_back(window[window.size() - transform.size]);
        d_weights = cuda::array<float>(window);
        d_twiddles = tile::twiddles_for(tile::axes{}.with(0, d_bits));
        d_job = {0,
                 d_twiddles.get(),
                 d_weights.get(),
                 transform.forward ? 1.F : -1.F,
                 transform.shift && !transform.forward ? -1.F : 1.F,
                 cuda::prefetch_distance<float2>()};
    }

    void run(const batch& work, native_queue queue) override
    {
        d_job.points = work.produced << d_bits;
        cuda::with_constant<1, tile::bits>(d_bits, [&]<int Bits>() {
            cuda::launch(transform_tiles<In, Bits>,
                         ceil_div<size_t>(d_job.points, tile::points), tile::threads,
                         queue, static_cast<const In*>(work.inputs[0]),
                         static_cast<float2*>(work.outputs[0]), d_job);
        });
    }

private:
    int d_bits;
    cuda::array<float> d_weights;
    cuda::array<tile::twiddles> d_twiddles;
    tile_job d_job{};
};

} // namespace gr::cudsp::fft
